#include "readers/words.h"

#include "base/regex.h"

#include <ctype.h>
#include <string.h>

enum { MOST_EXPANDED_BYTES = 1 << 22 };

typedef struct {
    Excerpt text;
    VEC(Word) items; // of an array
    bool is_array;
} Variable;

typedef struct {
    Arena *arena;
    Excerpt script;
    size_t at;
    Map variables;
    size_t expanded;
    size_t depth; // of `if` and `case`, in which an assignment may or may not happen
    ShellCommands commands;
    ShellCommand command;
    Decoded value; // of the word that is being read
    Span span;     // of that word; no place between words
    uint32_t previous_end;
    char redirection;     // `<` or `>` before the next word; `2` to drop it; `h` for `<<`
    const char *here_end; // the line that ends a pending here-document
} Lexer;

static char peek(const Lexer *lexer, size_t ahead) {
    return excerpt_at(lexer->script, lexer->at + ahead);
}

static uint32_t here(const Lexer *lexer) { return excerpt_offset(lexer->script, lexer->at); }

static void touch(Lexer *lexer, uint32_t offset) {
    if (!lexer->span.source)
        lexer->span = span_of(lexer->script.span.source, offset, offset);
    lexer->span.end = offset >= lexer->span.start ? offset + 1 : lexer->span.end;
}

static void skip(Lexer *lexer) {
    if (lexer->at < lexer->script.text.length)
        touch(lexer, here(lexer)), lexer->at++;
}

static void take(Lexer *lexer) {
    decoded_put(&lexer->value, (char)(peek(lexer, 0) == LITERAL_SPACE ? ' ' : peek(lexer, 0)),
                here(lexer));
    skip(lexer);
}

// The previous word's end, if only space, continuations and comment prefixes lie between.
static uint32_t lead_of(const Lexer *lexer) {
    const Span span = lexer->span;
    const Str between = {span.source->text + lexer->previous_end, span.start - lexer->previous_end};
    RegexMatch match;
    const bool is_near = lexer->previous_end < span.start && between.length < 1000;
    return is_near && regex_find(regex_get("\\A(?:[\\s\\\\/#;|]|RUN:|(?:RE)?DEFINE:)++\\z", NULL),
                                 between, 0, &match)
               ? lexer->previous_end
               : span.start;
}

static void end_word(Lexer *lexer) {
    if (!lexer->span.source)
        return;
    const Word word = {decoded_finish(&lexer->value), lexer->span, lead_of(lexer)};
    if (lexer->redirection == '<')
        lexer->command.input = word.value.text.data;
    else if (lexer->redirection == '>')
        lexer->command.output = word.value.text.data;
    else if (lexer->redirection == 'h')
        lexer->here_end = word.value.text.data + (word.value.text.data[0] == '-');
    else if (!lexer->redirection)
        VEC_PUSH(lexer->arena, &lexer->command.words, word);
    lexer->redirection = '\0';
    lexer->previous_end = lexer->span.end;
    lexer->span = (Span){0};
    lexer->value = decoded_new(lexer->arena, lexer->script.span.source);
}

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
            end_word(lexer);
            continue;
        }
        decoded_put(&lexer->value, byte, excerpt_offset(variable->text, i));
        if (splits)
            touch(lexer, excerpt_offset(variable->text, i));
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

// Gives whether it was an array, which takes the closing quote with it.
static bool expand(Lexer *lexer, bool splits) {
    const uint32_t start = here(lexer);
    const bool is_command = peek(lexer, 0) == '`' || peek(lexer, 1) == '(';
    const Excerpt reference = read_reference(lexer);
    size_t length = 0;
    while (is_name_byte(excerpt_at(reference, length)))
        length++;
    const bool has_default = excerpt_has_at(reference, length, ":-");
    const bool is_plain =
        length == reference.text.length || excerpt_has_at(reference, length, "[@]");
    const Variable *variable = map_get(&lexer->variables, (Str){reference.text.data, length});
    const Variable fallback = {.text = excerpt_from(reference, length + 2)};
    if (!variable && has_default && fallback.text.text.length)
        variable = &fallback;
    lexer->expanded += variable ? variable->text.text.length + (16 * variable->items.count) : 0;
    if (variable && !is_command && (is_plain || has_default) &&
        lexer->expanded < MOST_EXPANDED_BYTES) {
        const bool is_spread = variable->is_array && !lexer->value.text.length;
        put_variable(lexer, variable, splits);
        return is_spread;
    }
    decoded_put_unknown(&lexer->value, reference.text, start);
    touch(lexer, start);
    touch(lexer, excerpt_offset(lexer->script, lexer->at - 1));
    return false;
}

static bool skip_continuation(Lexer *lexer) {
    const size_t end = peek(lexer, 1) == '\r' ? 2 : 1;
    const bool is_one = peek(lexer, 0) == '\\' && peek(lexer, end) == '\n';
    lexer->at += is_one ? end + 1 : 0;
    return is_one;
}

static void read_quoted(Lexer *lexer) {
    const char quote = peek(lexer, 0);
    skip(lexer);
    while (peek(lexer, 0) && peek(lexer, 0) != quote) {
        const char byte = peek(lexer, 0);
        if (quote == '"' && skip_continuation(lexer))
            continue;
        if (quote == '"' && (byte == '$' || byte == '`')) {
            if (expand(lexer, false))
                return;
            continue;
        }
        if (quote == '"' && byte == '\\' && peek(lexer, 1) && strchr("\"\\$`", peek(lexer, 1)))
            skip(lexer);
        take(lexer);
    }
    skip(lexer);
}

// The length of "NAME=" or "NAME+=" at the start of the text, or 0.
static size_t assignment_length(Excerpt text) {
    size_t length = 0;
    while (is_name_byte(excerpt_at(text, length)))
        length++;
    if (length && excerpt_has_at(text, length, "+="))
        return length + 2;
    return length && excerpt_at(text, length) == '=' ? length + 1 : 0;
}

// A variable that a branch sets has no one value.
static void assign(Lexer *lexer, Excerpt word, Variable value) {
    const size_t length = assignment_length(word);
    const bool appends = word.text.data[length - 2] == '+';
    const Str name = {word.text.data, length - 1 - appends};
    const Variable *old = appends ? map_get(&lexer->variables, name) : NULL;
    Variable *variable = NEW(lexer->arena, Variable);
    Decoded text = decoded_new(lexer->arena, word.span.source);
    if (old && (lexer->expanded += old->text.text.length + (16 * old->items.count)) <
                   MOST_EXPANDED_BYTES) {
        decoded_append(&text, old->text);
        VEC_EACH(item, &old->items)
            VEC_PUSH(lexer->arena, &variable->items, *item);
    }
    decoded_append(&text, value.text);
    VEC_EACH(item, &value.items)
        VEC_PUSH(lexer->arena, &variable->items, *item);
    variable->text = decoded_finish(&text);
    variable->is_array = value.is_array;
    map_put(&lexer->variables, name, lexer->depth || (appends && !old) ? NULL : variable);
}

// Takes keywords and assignments off the front of the command.
static void read_prefix(Lexer *lexer) {
    ShellCommand *command = &lexer->command;
    for (; command->words.count; command->words.items++, command->words.count--) {
        const Excerpt word = command->words.items->value;
        const char *text = word.text.data;
        lexer->depth += text_equal(text, "if") || text_equal(text, "case");
        lexer->depth -= lexer->depth && (text_equal(text, "fi") || text_equal(text, "esac"));
        command->may_fail |= text_equal(text, "!");
        if (assignment_length(word))
            assign(lexer, word, (Variable){.text = excerpt_from(word, assignment_length(word))});
        else if (!regex_test(
                     "\\A(if|then|elif|else|do|while|[{!]|export|local|readonly|declare)\\z", text))
            break;
    }
}

static void end_command(Lexer *lexer, bool pipes) {
    end_word(lexer);
    if (!lexer->command.words.count && !pipes)
        return; // a pipe goes on past a line end
    read_prefix(lexer);
    if (lexer->command.words.count)
        VEC_PUSH(lexer->arena, &lexer->commands, lexer->command);
    lexer->command = (ShellCommand){.is_piped = pipes};
    lexer->redirection = '\0';
}

static void skip_line(Lexer *lexer) {
    while (lexer->at < lexer->script.text.length && peek(lexer, 0) != '\n')
        lexer->at++;
}

static void skip_here_document(Lexer *lexer) {
    while (lexer->here_end && lexer->at < lexer->script.text.length) {
        const size_t start = lexer->at;
        skip_line(lexer);
        if (str_is(str_trim(excerpt_part(lexer->script, start, lexer->at).text), lexer->here_end))
            lexer->here_end = NULL;
        lexer->at++;
    }
}

static void read_redirection(Lexer *lexer) {
    const char arrow = peek(lexer, 0);
    const bool is_stream =
        lexer->value.text.length == 1 && isdigit((unsigned char)*lexer->value.text.data);
    const bool is_other = is_stream && *lexer->value.text.data != '1';
    if (is_stream)
        lexer->redirection = '2';
    end_word(lexer);
    size_t count = 0;
    for (; peek(lexer, 0) == arrow; lexer->at++)
        count++;
    lexer->redirection = (char)(is_other || peek(lexer, 0) == '&' ? '2' : arrow);
    if (arrow == '<' && count > 1) {
        lexer->redirection = count == 2 ? 'h' : '2';
        lexer->command.has_here_document = true;
    }
    lexer->at += peek(lexer, 0) == '&';
}

static void read_operator(Lexer *lexer) {
    const char byte = peek(lexer, 0), next = peek(lexer, 1);
    const bool is_or = byte == '|' && next == '|';
    if (byte != '&' || next != '>')
        end_command(lexer, byte == '|' && !is_or);
    lexer->at += 1 + (is_or || (byte == '|' && next == '&'));
    const bool is_tolerated =
        is_or &&
        regex_test("\\A\\s*(true|:)",
                   str_copy(lexer->arena, (Str){lexer->script.text.data + lexer->at,
                                                strnlen(lexer->script.text.data + lexer->at, 8)}));
    for (size_t i = lexer->commands.count; is_tolerated && i-- > 0;) {
        lexer->commands.items[i].may_fail = true;
        if (!lexer->commands.items[i].is_piped)
            break;
    }
    if (byte == '\n')
        skip_here_document(lexer);
}

static void read_part(Lexer *lexer);

// NAME=( words )
static void read_array(Lexer *lexer) {
    const Excerpt name = decoded_finish(&lexer->value);
    lexer->redirection = '2';
    end_word(lexer);
    const size_t first = lexer->command.words.count;
    for (lexer->at++; peek(lexer, 0) && peek(lexer, 0) != ')';) {
        if (strchr("\n(;|&", peek(lexer, 0)))
            end_word(lexer), lexer->at++;
        else
            read_part(lexer);
    }
    end_word(lexer);
    lexer->at++;
    Variable value = {.text = excerpt_part(name, 0, 0), .is_array = true};
    for (size_t i = first; i < lexer->command.words.count; i++)
        VEC_PUSH(lexer->arena, &value.items, lexer->command.words.items[i]);
    lexer->command.words.count = first;
    assign(lexer, name, value);
}

// Parentheses inside a word are kept, since people paste pipelines without their quotes.
static void read_parenthesis(Lexer *lexer) {
    const Excerpt word = {.text = {lexer->value.text.data, lexer->value.text.length}};
    if (word.text.length && assignment_length(word) == word.text.length) {
        read_array(lexer);
    } else if (excerpt_at(word, 0) == '-' || (word.text.length && peek(lexer, 1) != ')')) {
        for (size_t depth = 0; peek(lexer, 0) && (depth || peek(lexer, 0) == '('); take(lexer))
            depth += (peek(lexer, 0) == '(') - (peek(lexer, 0) == ')');
    } else {
        read_operator(lexer);
    }
}

static void read_part(Lexer *lexer) {
    const char byte = peek(lexer, 0);
    if (skip_continuation(lexer))
        return;
    if (byte == '(') {
        read_parenthesis(lexer);
    } else if (strchr("\n;|&)", byte)) {
        read_operator(lexer);
    } else if (isspace((unsigned char)byte)) {
        end_word(lexer);
        lexer->at++;
    } else if (byte == '#' && !lexer->span.source) {
        skip_line(lexer);
    } else if (byte == '<' || byte == '>') {
        read_redirection(lexer);
    } else if (byte == '\'' || byte == '"') {
        read_quoted(lexer);
    } else if (byte == '$' || byte == '`') {
        expand(lexer, !assignment_length(
                          (Excerpt){.text = {lexer->value.text.data, lexer->value.text.length}}));
    } else {
        if (byte == '\\' && peek(lexer, 1))
            skip(lexer);
        take(lexer);
    }
}

ShellCommands shell_split(Arena *arena, Excerpt script) {
    Lexer lexer = {arena, script, .variables.arena = arena,
                   .value = decoded_new(arena, script.span.source)};
    while (lexer.at < script.text.length)
        read_part(&lexer);
    end_command(&lexer, false);
    return lexer.commands;
}

const char *shell_quoted(Arena *arena, const char *text) {
    if (regex_test("\\A[\\w+=,./:@-]+\\z", text))
        return text;
    Buffer quoted = {.arena = arena};
    buffer_add_char(&quoted, '"');
    for (; *text; text++)
        buffer_format(&quoted, strchr("\"\\$`", *text) ? "\\%c" : "%c", *text);
    buffer_add_char(&quoted, '"');
    return buffer_text(&quoted);
}
