#include "base/regex.h"
#include "readers/shell/shell_lexer.h"

#include <ctype.h>
#include <string.h>

void lexer_touch(Lexer *lexer, uint32_t offset) {
    if (!lexer->span.source)
        lexer->span = span_of(lexer->script.span.source, offset, offset);
    lexer->span.end = offset >= lexer->span.start ? offset + 1 : lexer->span.end;
}

static void skip(Lexer *lexer) {
    if (lexer->at < lexer->script.text.length)
        lexer_touch(lexer, here(lexer)), lexer->at++;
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
    return is_near && regex_find(regex_get("\\A(?:[\\s\\\\/#;|>]|RUN:|(?:RE)?DEFINE:)++\\z", NULL),
                                 between, 0, &match)
               ? lexer->previous_end
               : span.start;
}

void lexer_end_word(Lexer *lexer) {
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
            if (lexer_expand(lexer, false))
                return;
            continue;
        }
        if (quote == '"' && byte == '\\' && peek(lexer, 1) && strchr("\"\\$`", peek(lexer, 1)))
            skip(lexer);
        take(lexer);
    }
    skip(lexer);
}

static void end_command(Lexer *lexer, bool pipes) {
    lexer_end_word(lexer);
    if (!lexer->command.words.count && !pipes)
        return; // a pipe goes on past a line end
    lexer_read_prefix(lexer);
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
    lexer_end_word(lexer);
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
    const bool had_words = lexer->command.words.count || lexer->span.source;
    if (byte != '&' || next != '>')
        end_command(lexer, byte == '|' && !is_or);
    if (byte == ';' && next == ';')
        lexer_leave_branch(lexer);
    if (byte != '\n' || had_words) // a list goes on past a line end
        lexer->is_chained = is_or || (byte == '&' && (next == '&' || lexer->is_chained));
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
    lexer_end_word(lexer);
    const size_t first = lexer->command.words.count;
    for (lexer->at++; peek(lexer, 0) && peek(lexer, 0) != ')';) {
        if (strchr("\n(;|&", peek(lexer, 0)))
            lexer_end_word(lexer), lexer->at++;
        else
            read_part(lexer);
    }
    lexer_end_word(lexer);
    lexer->at++;
    Variable value = {.text = excerpt_part(name, 0, 0), .is_array = true};
    for (size_t i = first; i < lexer->command.words.count; i++)
        VEC_PUSH(lexer->arena, &value.items, lexer->command.words.items[i]);
    lexer->command.words.count = first;
    lexer_assign(lexer, name, value);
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
        lexer_end_word(lexer);
        lexer->at++;
    } else if (byte == '#' && !lexer->span.source) {
        skip_line(lexer);
    } else if (byte == '<' || byte == '>') {
        read_redirection(lexer);
    } else if (byte == '\'' || byte == '"') {
        read_quoted(lexer);
    } else if (byte == '$' || byte == '`') {
        lexer_expand(lexer, !assignment_length((Excerpt){
                                .text = {lexer->value.text.data, lexer->value.text.length}}));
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
