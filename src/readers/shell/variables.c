// The variables of a shell script. One that has no single value is unknown.
#include "base/regex.h"
#include "readers/shell/shell_lexer.h"

#include <ctype.h>
#include <string.h>

enum { MOST_EXPANDED_BYTES = 1 << 22 };

// It has been set, so a default does not apply.
static const Variable UNKNOWN;

static bool is_name_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_'; }

static void put_variable(Lexer *lexer, const Variable *variable, bool splits) {
    if (variable->is_array && !lexer->value.text.length) {
        VEC_EACH(item, &variable->items)
            VEC_PUSH(lexer->arena, &lexer->command.words, *item);
        lexer->span = (Span){0};
        lexer->at += !splits && peek(lexer, 0) == '"';
        return;
    }
    for (size_t i = 0; i < variable->text.text.length; i++) {
        const char byte = variable->text.text.data[i];
        if (splits && isspace((unsigned char)byte)) {
            lexer_end_word(lexer);
            continue;
        }
        decoded_put(&lexer->value, byte, excerpt_offset(variable->text, i));
        if (splits)
            lexer_touch(lexer, excerpt_offset(variable->text, i));
    }
}

// Gives what lies between the brackets, and moves past them.
static Excerpt read_bracketed(Lexer *lexer, char opener, char closer) {
    const size_t start = ++lexer->at;
    for (size_t depth = 1; lexer->at < lexer->script.text.length; lexer->at++) {
        if (peek(lexer, 0) == closer && --depth == 0)
            break;
        depth += peek(lexer, 0) == opener;
    }
    const Excerpt inside = excerpt_part(lexer->script, start, lexer->at);
    lexer->at += lexer->at < lexer->script.text.length;
    return inside;
}

static Excerpt read_reference(Lexer *lexer) {
    if (peek(lexer, 0) == '`')
        return read_bracketed(lexer, '`', '`');
    const char first = excerpt_at(lexer->script, ++lexer->at);
    if (first == '{' || first == '(')
        return read_bracketed(lexer, first, first == '{' ? '}' : ')');
    const size_t start = lexer->at;
    lexer->at += first && strchr("@*#?$!", first);
    while (is_name_byte(peek(lexer, 0)))
        lexer->at++;
    return excerpt_part(lexer->script, start, lexer->at);
}

// As in `$(dirname "$0")`, `${0%/*}` and `$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)`.
static bool names_own_folder(Excerpt reference) {
    static const char PATTERN[] =
        "\\A(?:(?:0|BASH_SOURCE(?:\\[0])?)%/\\*|(?:\\s*cd[ \"-]*\\$\\()?\\s*dirname[ \"-]*"
        "(?:\\$\\((?:realpath|readlink -f)[ \"]*)?\\$\\{?(?:0|BASH_SOURCE(?:\\[0])?)\\}?[ \")]*"
        "(?:[&>12 ]*/dev/null[&>12 ]*)?(?:(?:&&|;) *pwd[ P-]*)?)\\z";
    RegexMatch match;
    return regex_find(regex_get(PATTERN, NULL), reference.text, 0, &match);
}

bool lexer_expand(Lexer *lexer, bool splits) {
    const uint32_t start = here(lexer);
    const bool is_command = peek(lexer, 0) == '`' || peek(lexer, 1) == '(';
    const Excerpt reference = read_reference(lexer);
    size_t length = 0;
    while (is_name_byte(excerpt_at(reference, length)))
        length++;
    const bool has_default =
        excerpt_has_at(reference, length, ":-") || excerpt_has_at(reference, length, ":=");
    const bool is_plain = length == reference.text.length ||
                          excerpt_has_at(reference, length, "[@]") ||
                          excerpt_has_at(reference, length, "[*]");
    const Variable *variable = map_get(&lexer->variables, (Str){reference.text.data, length});
    const Variable fallback = {.text = excerpt_from(reference, length + 2)};
    if (!variable && has_default && fallback.text.text.length)
        variable = &fallback;
    variable = variable == &UNKNOWN ? NULL : variable;
    lexer->expanded += variable ? variable->text.text.length + (16 * variable->items.count) : 0;
    if (variable && !is_command && (is_plain || has_default) &&
        lexer->expanded < MOST_EXPANDED_BYTES) {
        const bool is_spread = variable->is_array && !lexer->value.text.length;
        put_variable(lexer, variable, splits);
        return is_spread;
    }
    if (names_own_folder(reference))
        decoded_put_text(&lexer->value, OWN_FOLDER, start);
    else
        decoded_put_unknown(&lexer->value, reference.text, start);
    lexer_touch(lexer, start);
    lexer_touch(lexer, excerpt_offset(lexer->script, lexer->at - 1));
    return false;
}

size_t assignment_length(Excerpt text) {
    size_t length = 0;
    while (is_name_byte(excerpt_at(text, length)))
        length++;
    if (length && excerpt_has_at(text, length, "+="))
        return length + 2;
    return length && excerpt_at(text, length) == '=' ? length + 1 : 0;
}

void lexer_assign(Lexer *lexer, Excerpt word, Variable value) {
    const size_t length = assignment_length(word);
    const bool appends = word.text.data[length - 2] == '+';
    const Str name = {word.text.data, length - 1 - appends};
    const Variable *old = appends ? map_get(&lexer->variables, name) : NULL;
    old = old == &UNKNOWN ? NULL : old;
    Variable *variable = NEW(lexer->arena, Variable);
    *variable = old ? *old : (Variable){.growing = decoded_new(lexer->arena, word.span.source)};
    decoded_append(&variable->growing, value.text);
    VEC_EACH(item, &value.items)
        VEC_PUSH(lexer->arena, &variable->items, *item);
    variable->text = decoded_finish(&variable->growing);
    variable->is_array = value.is_array;
    const bool is_certain = !lexer->is_chained && (old || !appends);
    map_put(&lexer->variables, name, is_certain ? variable : &UNKNOWN);
    if (lexer->depth)
        VEC_PUSH(lexer->arena, &lexer->in_branches,
                 (Assignment){str_copy(lexer->arena, name), lexer->depth});
}

void lexer_leave_branch(Lexer *lexer) {
    for (; lexer->in_branches.count && VEC_LAST(&lexer->in_branches).depth >= lexer->depth;
         lexer->in_branches.count--)
        map_put(&lexer->variables, str_of(VEC_LAST(&lexer->in_branches).name), &UNKNOWN);
}

static void forget_words(Lexer *lexer, size_t most) {
    for (size_t i = 1; i <= most && i < lexer->command.words.count; i++)
        map_put(&lexer->variables, lexer->command.words.items[i].value.text, &UNKNOWN);
}

static void follow_keyword(Lexer *lexer, const char *word) {
    const bool closes =
        text_equal(word, "fi") || text_equal(word, "esac") || text_equal(word, "done");
    if (closes || text_equal(word, "else") || text_equal(word, "elif"))
        lexer_leave_branch(lexer);
    lexer->depth += text_equal(word, "if") || text_equal(word, "case") || text_equal(word, "do");
    lexer->depth -= lexer->depth && closes;
    lexer->command.may_fail |=
        text_equal(word, "!") || text_equal(word, "if") || text_equal(word, "elif");
    if (text_equal(word, "for"))
        forget_words(lexer, 1);
    else if (regex_test("\\A(read|mapfile|readarray|unset)\\z", word))
        forget_words(lexer, SIZE_MAX);
}

void lexer_read_prefix(Lexer *lexer) {
    static const char PREFIX[] =
        "\\A(if|then|elif|else|do|while|[{!]|export|local|readonly|declare)\\z";
    ShellCommand *command = &lexer->command;
    for (bool declares = false; command->words.count;
         command->words.items++, command->words.count--) {
        const Excerpt word = command->words.items->value;
        follow_keyword(lexer, word.text.data);
        if (assignment_length(word))
            lexer_assign(lexer, word,
                         (Variable){.text = excerpt_from(word, assignment_length(word))});
        else if (!regex_test(PREFIX, word.text.data) && !(declares && *word.text.data == '-'))
            break;
        declares |= str_is(word.text, "declare") || str_is(word.text, "local");
    }
}
