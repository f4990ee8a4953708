#include "lint/load/old_forms.h"

#include "base/buffer.h"
#include "base/embedded.h"
#include "lint/load/form_template.h"

#include <string.h>

// An entry runs again on its own output, for forms that nest.
enum { MOST_ROUNDS = 8 };

const Yaml *old_forms_table(const char *name) {
    return yaml_get(embedded_yaml("rules/syntax/old-forms.yaml"), name);
}

static size_t count_of(Str text, char byte) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == byte;
    return count;
}

static const char *with_lines_of(Arena *arena, const char *replacement, Str replaced) {
    size_t missing = count_of(replaced, '\n');
    Buffer result = {.arena = arena};
    for (; *replacement; replacement++) {
        const bool is_extra = *replacement == '\n' && missing == 0;
        missing -= *replacement == '\n' && !is_extra;
        buffer_add_char(&result, (char)(is_extra ? ' ' : *replacement));
    }
    buffer_repeat(&result, '\n', missing);
    return buffer_text(&result);
}

// The quote that ends the string which starts here, or NULL if the line ends first.
static char *string_end(char *quote) {
    char *at = quote + 1;
    while (*at && *at != '\n' && *at != '"')
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    return *at == '"' ? at : NULL;
}

// A keyword, or the name of an op or an attribute. Any other string is the program's data.
static bool is_syntax(Str string, const char *after) {
    const char next = after[strspn(after, " \t")];
    RegexMatch match;
    const char *pattern = next == '(' || next == '=' ? "\\A[\\w.]*+\\z" : "\\A\\w*+\\z";
    return regex_find(regex_get(pattern, NULL), string, 0, &match);
}

Str old_forms_code(const Rewriting *rewriting) {
    const Str text = span_text(rewriting->current);
    char *code = str_copy(rewriting->arena, text);
    for (char *at = code; at < code + text.length; at++) {
        char *end = *at == '"' ? string_end(at) : NULL;
        if (end) {
            const size_t length = (size_t)(end - at) - 1;
            if (!is_syntax((Str){at + 1, length}, end + 1))
                memset(at + 1, ' ', length);
            at = end;
        } else if (at[0] == '/' && at[1] == '/') {
            memset(at, ' ', strcspn(at, "\n"));
        }
    }
    return (Str){code, text.length};
}

Span old_forms_written_span(const Rewriting *rewriting, Span span) {
    const Source *written = rewriting->written.source;
    if (!span.source || span.source == written)
        return span;
    const uint32_t number = source_line_number(span.source, span.start);
    const Span line = source_line(written, number);
    const Str haystack = span_text(line);
    const Str needle = span_text(span);
    const size_t column = span.start - source_line(span.source, number).start;
    const bool is_in_place = column + needle.length <= haystack.length &&
                             memcmp(haystack.data + column, needle.data, needle.length) == 0;
    const char *same = is_in_place
                           ? haystack.data + column
                           : memmem(haystack.data, haystack.length, needle.data, needle.length);
    const Str found = same ? (Str){same, needle.length} : str_trim(haystack);
    const size_t start = (size_t)(found.data - written->text);
    return span_of(written, start, start + found.length);
}

// What to underline: the name of the op where the match has one, or else its first line.
static Span headline(const Rewriting *rewriting, size_t start, Str matched) {
    RegexMatch name;
    const Regex *op = regex_get("\\A(?:%\\S+\\s*=\\s*)?\"?\\K[a-z_]+\\.[\\w.]+", NULL);
    const size_t line = strcspn(matched.data, "\n");
    Str shown = str_trim((Str){matched.data, line < matched.length ? line : matched.length});
    if (regex_find(op, matched, 0, &name))
        shown = name.groups[0];
    start += (size_t)(shown.data - matched.data);
    return old_forms_written_span(rewriting,
                                  span_of(rewriting->current.source, start, start + shown.length));
}

// The longest word that stands in every match: outside of groups and classes, and not optional.
static Str required_word(const char *pattern) {
    Str longest = {pattern, 0};
    int depth = 0;
    for (const char *at = pattern; *at; at++) {
        const size_t length = depth ? 0 : strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        const size_t sure = length - (length && at[length] && strchr("?*{", at[length]));
        longest = sure > longest.length ? (Str){at, sure} : longest;
        if (*at == '|' && !depth)
            return (Str){pattern, 0};
        depth += (*at == '(') - (*at == ')');
        if (*at == '[')
            while (at[1] && *at != ']')
                at += 1 + (*at == '\\');
        else
            at += length ? length - 1 : *at == '\\';
    }
    return longest;
}

// NULL where the code cannot match. Most patterns would be tried at each of its bytes.
static const Regex *pattern_of(Arena *arena, const Yaml *entry, Str code) {
    const Texts parts = yaml_texts(arena, yaml_get(entry, "find"));
    const Str word = required_word(texts_join(arena, &parts, ""));
    if (!memmem(code.data, code.length, word.data, word.length))
        return NULL;
    const Yaml *shared = old_forms_table("patterns");
    Buffer pattern = {.arena = arena};
    buffer_format(&pattern, "%s(?(DEFINE)", texts_join(arena, &parts, ""));
    for (size_t i = 0; i < yaml_count(shared); i++)
        buffer_format(&pattern, "(?<%s>%s)", yaml_key(shared, i)->text, yaml_at(shared, i)->text);
    buffer_add_char(&pattern, ')');
    return regex_get(buffer_text(&pattern), NULL);
}

static bool finds(const char *pattern, Str code) {
    RegexMatch match;
    return regex_find(regex_get(pattern, NULL), code, 0, &match);
}

static bool is_in_force(const Yaml *entry, Str code) {
    const char *needed = yaml_get_text(entry, "if");
    const char *barred = yaml_get_text(entry, "unless");
    return (!needed || finds(needed, code)) && !(barred && finds(barred, code));
}

// Records each match of the entry, and gives the edits that rewrite them.
static TextEdits find_all(Rewriting *rewriting, const Yaml *entry, Str code) {
    Arena *arena = rewriting->arena;
    const Span text = rewriting->current;
    const Regex *regex = pattern_of(arena, entry, code);
    TextEdits edits = {0};
    RegexMatch match;
    for (size_t from = 0;
         regex_find(regex, code, from, &match) && (from || is_in_force(entry, code));) {
        const Str matched = match.groups[0];
        const size_t start = text.start + (size_t)(matched.data - code.data);
        const FormMatch found = {arena,
                                 &match,
                                 yaml_get(entry, "with"),
                                 old_forms_table("filters"),
                                 code.data,
                                 span_text(text).data,
                                 .line = source_line_number(text.source, (uint32_t)start)};
        const char *replacement = form_template_fill(&found, yaml_get_text(entry, "rewrite"));
        VEC_PUSH(arena, &rewriting->found,
                 (OldForm){entry, headline(rewriting, start, matched),
                           form_template_fill(&found, yaml_get_text(entry, "old")),
                           form_template_fill(&found, yaml_get_text(entry, "new")),
                           form_template_fill(&found, yaml_get_text(entry, "note")),
                           .is_rewritten = replacement != NULL});
        if (replacement)
            VEC_PUSH(arena, &edits,
                     (TextEdit){span_of(text.source, start, start + matched.length),
                                with_lines_of(arena, replacement, matched)});
        from = start - text.start + (matched.length ? matched.length : 1);
    }
    return edits;
}

// Keeps `code` that of the current text.
static void apply(Rewriting *rewriting, const Yaml *entry, Str *code) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const TextEdits edits = find_all(rewriting, entry, *code);
        if (!edits.count)
            return;
        const Span old = rewriting->current;
        const Source *source = source_edited(rewriting->arena, old.source, &edits);
        rewriting->current =
            span_of(source, old.start, old.end + source->length - old.source->length);
        *code = old_forms_code(rewriting);
    }
}

void old_forms_apply(Rewriting *rewriting, const Yaml *table, const char *error) {
    Str code = {0};
    for (const Yaml *entry = table->items; entry < table->items + table->count; entry++) {
        if (error && !regex_test(yaml_get_text(entry, "error"), error))
            continue;
        code = code.data ? code : old_forms_code(rewriting);
        apply(rewriting, entry, &code);
    }
}

TextEdit old_forms_line_edit(const Rewriting *rewriting, uint32_t line) {
    Span span = source_line(rewriting->written.source, line);
    const Str old = span_text(span);
    Str new = span_text(source_line(rewriting->current.source, line));
    size_t head = 0;
    size_t tail = 0;
    const size_t shorter = old.length < new.length ? old.length : new.length;
    while (head < shorter && old.data[head] == new.data[head])
        head++;
    if (head == old.length && head == new.length)
        return (TextEdit){0};
    while (head + tail < shorter &&
           old.data[old.length - tail - 1] == new.data[new.length - tail - 1])
        tail++;
    // An edit does not cut a character in two.
    while (head && (old.data[head] & 0xC0) == 0x80)
        head--;
    while (tail && (old.data[old.length - tail] & 0xC0) == 0x80)
        tail--;
    return (TextEdit){span_of(span.source, span.start + head, span.end - tail),
                      str_copy(rewriting->arena, (Str){new.data + head, new.length - head - tail})};
}
