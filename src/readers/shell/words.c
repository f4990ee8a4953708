// Expands a written word as the shell does: braces, then quotes, parameters and commands, then the
// splitting into fields. A field that comes from a variable stands in that variable's definition,
// which is where a person would edit it.
#include "base/regex.h"
#include "readers/shell/follower.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LEAD = 1000 };

typedef struct {
    Shell *shell;
    Words *fields; // NULL where nothing is split
    ExpandMode mode;
    bool globs;
    uint32_t previous_end;
    Decoded value; // of the field that is being built
    Span span;     // of that field; no place between fields
    bool is_bare, is_pattern;
    size_t braces; // that are open, outside of quotes
} Expander;

// Stretches the field over a byte of the file.
static void touch(Expander *expander, uint32_t offset) {
    Span *span = &expander->span;
    if (!span->source)
        *span = span_of(expander->shell->source, offset, offset);
    if (offset >= span->start && offset < span->source->length)
        span->end = offset + 1;
}

// The previous word's end, if only space, continuations and comment prefixes lie between.
static uint32_t lead_of(Span span, uint32_t previous_end) {
    RegexMatch match;
    return previous_end < span.start && span.start - previous_end < MOST_LEAD &&
                   regex_find(regex_get("\\A(?:[\\s\\\\/#;|>]|RUN:|(?:RE)?DEFINE:)++\\z", NULL),
                              span_text(span_of(span.source, previous_end, span.start)), 0, &match)
               ? previous_end
               : span.start;
}

static void add_field(Expander *expander, Word word) {
    word.outer_end = expander->previous_end = word.span.end;
    VEC_PUSH(expander->shell->arena, expander->fields, word);
}

// A pattern that matches nothing here may match what the build makes, so it is unknown.
static void add_matches(Expander *expander, Word word) {
    const Shell *shell = expander->shell;
    const char *pattern = word.value.text.data;
    Texts names = shell_matches(shell->reading, shell->own_folder, shell_folder(shell), pattern);
    if (!names.count)
        VEC_PUSH(shell->arena, &names,
                 text_format(shell->arena, "%cfiles/%s", UNKNOWN_MARK, pattern));
    VEC_EACH(name, &names) {
        word.value = excerpt_made(shell->arena, *name, word.span);
        add_field(expander, word);
    }
}

static void end_field(Expander *expander) {
    if (!expander->span.source)
        return;
    const Word word = {decoded_finish(&expander->value), expander->span,
                       lead_of(expander->span, expander->previous_end),
                       .is_bare = expander->is_bare};
    if (expander->globs && expander->is_pattern && *word.value.text.data != '-')
        add_matches(expander, word);
    else
        add_field(expander, word);
    expander->value = decoded_new(expander->shell->arena, expander->shell->source);
    expander->span = (Span){0};
    expander->is_bare = expander->is_pattern = false;
}

// On a later line that does not continue the field's, as in the definition of another variable.
static bool is_elsewhere(Span field, uint32_t offset) {
    const char *end = field.source && offset > field.end
                          ? memchr(field.source->text + field.end, '\n', offset - field.end)
                          : NULL;
    return end && field.source->text[field.end] != '\\';
}

static void put(Expander *expander, char byte, uint32_t offset, bool is_quoted) {
    if (is_quoted && expander->mode == EXPAND_PATTERN && strchr("*?[\\", byte))
        decoded_put(&expander->value, '\\', offset);
    decoded_put(&expander->value, (char)(byte == LITERAL_SPACE ? ' ' : byte), offset);
    expander->is_pattern |= !is_quoted && strchr("*?[", byte);
    if (!is_quoted && !is_elsewhere(expander->span, offset))
        touch(expander, offset);
}

// Text from an expansion, which is split unless it is quoted.
static void put_value(Expander *expander, Excerpt text, bool is_quoted) {
    const char *separators =
        is_quoted || !expander->fields ? "" : shell_separators(expander->shell);
    if (!separators) {
        reading_note(expander->shell->reading, text.text);
        text = excerpt_made(expander->shell->arena, "$arguments", text.span);
    }
    bool has_ended = false; // a field, at the white space just before
    for (size_t i = 0; i < text.text.length; i++) {
        const char byte = text.text.data[i];
        const bool is_space = isspace((unsigned char)byte);
        if (!separators || !byte || !strchr(separators, byte)) {
            put(expander, byte, excerpt_offset(text, i), is_quoted);
            continue;
        }
        if (!is_space && !has_ended && !expander->span.source)
            touch(expander, excerpt_offset(text, i)); // an empty field
        has_ended = is_space && (has_ended || expander->span.source);
        end_field(expander);
    }
}

static void expand_text(Expander *expander, Excerpt text, bool is_quoted, bool is_default);

static void put_parameter(Expander *expander, Excerpt reference, bool is_quoted) {
    const ParameterValue value = parameter_expand(expander->shell, reference);
    const char *separators = shell_separators(expander->shell);
    if (value.fallback.text.data)
        expand_text(expander, value.fallback, is_quoted, true);
    VEC_EACH(item, &value.items) {
        const uint32_t offset = item->span.start;
        const char separator = (char)(value.is_list ? ' '
                                      : separators  ? *separators
                                                    : UNKNOWN_MARK);
        if (item != value.items.items && expander->fields && (value.is_list || !is_quoted))
            end_field(expander);
        else if (item != value.items.items && separator)
            put(expander, separator, offset, true);
        if (is_quoted && !expander->span.source)
            touch(expander, offset);
        put_value(expander, item->value, is_quoted);
    }
}

// `$'…'`
static void put_escaped(Expander *expander, Excerpt text) {
    static const char NAMES[] = "abefnrtv\\'\"?", BYTES[] = "\a\b\033\f\n\r\t\v\\'\"?";
    const Regex *code = regex_get("\\G\\\\(?:x([[:xdigit:]]{1,2})|([0-7]{1,3}))", NULL);
    RegexMatch match;
    for (size_t at = 0; at < text.text.length; at++) {
        const uint32_t offset = excerpt_offset(text, at);
        char byte = text.text.data[at];
        const char next = excerpt_at(text, at + 1);
        if (byte == '\\' && next && strchr(NAMES, next)) {
            byte = BYTES[strchr(NAMES, next) - NAMES];
            at++;
        } else if (byte == '\\' && regex_find(code, text.text, at, &match)) {
            const bool is_hex = match.groups[1].data;
            byte = (char)strtol(str_copy(expander->shell->arena, match.groups[is_hex ? 1 : 2]),
                                NULL, is_hex ? 16 : 8);
            at += match.groups[0].length - 1;
        } else if (byte == '\\' && next && strchr("uUcE", next)) {
            byte = UNKNOWN_MARK;
        }
        put(expander, (char)(byte ? byte : UNKNOWN_MARK), offset, true);
    }
}

// What lies between an opening of this length and the closing byte, if there is one.
static Excerpt inside_of(Excerpt text, size_t at, size_t opening, size_t end) {
    return excerpt_part(text, at + opening, end > text.text.length ? text.text.length : end - 1);
}

static size_t plain_name_length(Excerpt text) {
    const char first = excerpt_at(text, 0);
    return first && strchr("@*#?$!-0123456789", first) ? 1 : shell_name_length(text);
}

// For a `$` or a backquote. Gives where it ends.
static size_t put_expansion(Expander *expander, Excerpt text, size_t at, bool is_quoted) {
    const size_t end = shell_part_end(text, at, is_quoted);
    const bool is_backquote = text.text.data[at] == '`';
    const char next = excerpt_at(text, at + 1);
    const size_t length = plain_name_length(excerpt_from(text, at + 1));
    if (is_backquote || next == '(')
        put_value(expander,
                  shell_substitute(expander->shell, inside_of(text, at, is_backquote ? 1 : 2, end)),
                  is_quoted);
    else if (next == '{')
        put_parameter(expander, inside_of(text, at, 2, end), is_quoted);
    else if (length)
        put_parameter(expander, excerpt_part(text, at + 1, at + 1 + length), is_quoted);
    else if (next == '\'' && !is_quoted) {
        touch(expander, excerpt_offset(text, at));
        put_escaped(expander, inside_of(text, at, 2, end));
        touch(expander, excerpt_offset(text, end - 1));
    } else if (next != '"' || is_quoted)
        put(expander, '$', excerpt_offset(text, at), is_quoted);
    return end == at + 1 ? end + length : end;
}

// "$@" with no items is no field, so only other text makes one.
static void put_quoted(Expander *expander, Excerpt text, size_t at, size_t end) {
    const Excerpt inside = inside_of(text, at, 1, end);
    RegexMatch match;
    const bool is_list =
        text.text.data[at] == '"' &&
        regex_find(regex_get("\\A\\$(@|\\{(@|\\w+\\[@])[^}]*})\\z", NULL), inside.text, 0, &match);
    if (!is_list)
        touch(expander, excerpt_offset(text, at));
    if (text.text.data[at] == '"')
        expand_text(expander, inside, true, false);
    else
        put_value(expander, inside, true);
    if (!is_list || expander->span.source)
        touch(expander, excerpt_offset(text, end - 1));
}

static void put_plain(Expander *expander, char byte, uint32_t offset) {
    expander->braces += (byte == '{') - (byte == '}' && expander->braces);
    expander->is_bare |= byte == '(' || byte == ')' || (byte == ',' && expander->braces);
    put(expander, byte, offset, false);
}

// In a default, quotes count even inside of quotes, and plain text is split like a value.
static void expand_text(Expander *expander, Excerpt text, bool is_quoted, bool is_default) {
    if (++expander->shell->depth > SHELL_MOST_DEPTH)
        text = excerpt_made(expander->shell->arena, "\\$arguments", text.span);
    for (size_t at = 0, end; at < text.text.length; at = end) {
        const char byte = text.text.data[at], next = excerpt_at(text, at + 1);
        const uint32_t offset = excerpt_offset(text, at);
        end = shell_part_end(text, at, is_quoted && !(is_default && byte == '"'));
        if (shell_continuation(text, at))
            continue;
        if (byte == '$' || byte == '`') {
            end = put_expansion(expander, text, at, is_quoted);
        } else if (byte == '\\' && next) {
            if (is_quoted && !strchr(is_default ? "\"\\$`}" : "\"\\$`", next))
                put(expander, byte, offset, true);
            if (!is_quoted)
                touch(expander, offset), touch(expander, excerpt_offset(text, at + 1));
            put(expander, next, excerpt_offset(text, at + 1), true);
        } else if (end > at + 1) {
            put_quoted(expander, text, at, end);
        } else if (is_quoted || is_default) {
            put_value(expander, excerpt_part(text, at, end), is_quoted);
        } else {
            put_plain(expander, byte, offset);
        }
    }
    expander->shell->depth--;
}

Excerpt word_expand(Shell *shell, Excerpt text, ExpandMode mode) {
    Expander expander = {shell, .mode = mode, .value = decoded_new(shell->arena, shell->source)};
    expand_text(&expander, text, mode == EXPAND_DOCUMENT, false);
    return decoded_finish(&expander.value);
}

// The items of `"${array[@]}"` stay the words that they were written as.
static bool add_items(Expander *expander, Excerpt text) {
    RegexMatch match;
    if (!regex_find(regex_get("\\A\"\\$(?|(@)|\\{(@|\\w+\\[@])})\"\\z", NULL), text.text, 0,
                    &match))
        return false;
    const size_t start = (size_t)(match.groups[1].data - text.text.data);
    const ParameterValue value = parameter_expand(
        expander->shell, excerpt_part(text, start, start + match.groups[1].length));
    VEC_EACH(item, &value.items)
        add_field(expander, *item);
    return true;
}

static void add_fields(Expander *expander, Excerpt text) {
    Shell *shell = expander->shell;
    if (excerpt_at(text, 1) == '(' && strchr("<>", excerpt_at(text, 0))) {
        reading_note(shell->reading,
                     shell_substitute(shell, inside_of(text, 0, 2, text.text.length)).text);
        text = excerpt_made(shell->arena, "\\$pipe/file", text.span);
    }
    if (excerpt_has_at(text, 0, "~/"))
        decoded_put_unknown(&expander->value, str_of("home"), text.span.start);
    if (!add_items(expander, text))
        expand_text(expander, text, false, false);
    end_field(expander);
}

// A word that starts in the command ends there, though its last bytes may be a variable's.
static void place_whole(Word *field, const WrittenWord *word) {
    const Source *source = field->span.source;
    const uint32_t start = excerpt_offset(word->text, 0);
    if (field->span.start < start || field->span.start >= word->after ||
        memchr(source->text + start, '\n', word->after - start))
        return;
    field->span = span_of(source, start, word->after);
    field->lead = lead_of(field->span, word->before);
}

void words_expand(Shell *shell, const WrittenWord *word, bool globs, Words *out) {
    Expander expander = {shell, out, .globs = globs, .previous_end = word->before,
                         .value = decoded_new(shell->arena, shell->source)};
    const size_t count = out->count;
    if (shell->kind == SHELL_BASH && memchr(word->text.text.data, '{', word->text.text.length)) {
        const Excerpts texts = braces_expand(shell->arena, word->text);
        VEC_EACH(text, &texts)
            add_fields(&expander, *text);
    } else {
        add_fields(&expander, word->text);
    }
    shell->steps += out->count - count;
    if (out->count == count + 1)
        place_whole(&VEC_LAST(out), word);
    if (out->count > count)
        VEC_LAST(out).outer_end = word->after;
}

Excerpt words_joined(const Shell *shell, const Word *words, size_t count, const char *separator) {
    Decoded text = decoded_new(shell->arena, shell->source);
    for (size_t i = 0; i < count; i++) {
        decoded_put_text(&text, i ? separator : "", i ? words[i - 1].span.end : 0);
        decoded_append(&text, words[i].value);
    }
    return decoded_finish(&text);
}
