#include "explain/ir_text.h"

#include "base/regex.h"
#include "report/diff_view.h"

#include <ctype.h>
#include <string.h>

enum { MOST_DIFF_LINES = 400, MOST_DIFF_BYTES = 32000 };

const char *ir_text_symbol(Arena *arena, const char *text, const char *symbol) {
    static const char DEFINITION[] =
        "^( *)[\\w.]*(?:func|module|global|binary)\\b[^@=\\n]*@\"?([^\\s\"(]+)"
        "(?:.*\\{\\n(?:.*\\n)*?\\1\\}.*\\n|.*\\n)";
    Buffer found = {.arena = arena};
    const Str all = str_of(text);
    RegexMatch match;
    for (size_t at = 0; regex_find(regex_get(DEFINITION, NULL), all, at, &match);) {
        const bool is_it = str_is(match.groups[2], symbol);
        const Str passed = match.groups[is_it ? 0 : 2];
        if (is_it)
            buffer_add_str(&found, passed);
        at = (size_t)(passed.data + passed.length - text);
    }
    return buffer_text(&found);
}

// One new op renumbers all values after it.
static Str without_numbers(Arena *arena, const char *text) {
    Buffer masked = {.arena = arena};
    bool is_in_name = false;
    for (; *text; text++) {
        const bool is_word = isalnum((unsigned char)*text) || *text == '_';
        is_in_name = *text == '%' || *text == '^' || (is_in_name && is_word);
        if (!is_in_name || !is_word)
            buffer_add_char(&masked, *text);
    }
    return str_of(buffer_text(&masked));
}

static Str take_line(const char **text) {
    const Str line = {*text, strcspn(*text, "\n")};
    *text += line.length + (line.data[line.length] == '\n');
    return line;
}

bool ir_text_print_diff(Page *page, const char *before, const char *after) {
    Arena *arena = page->buffer.arena;
    const DiffLines diff =
        line_diff(arena, without_numbers(arena, before), without_numbers(arena, after));
    bool differs = false;
    VEC_EACH(line, &diff) {
        differs |= line->kind != DIFF_SAME;
        if (line->kind != DIFF_ADDED)
            line->text = take_line(&before);
        if (line->kind != DIFF_REMOVED)
            line->text = take_line(&after);
    }
    diff_view_lines(page, &diff, 2);
    return differs;
}

const char *ir_text_beginning(Arena *arena, const char *diff) {
    const char *end = diff;
    for (size_t lines = 0; *end && lines < MOST_DIFF_LINES && end - diff < MOST_DIFF_BYTES; lines++)
        take_line(&end);
    size_t more = 0;
    for (const char *rest = end; *rest; more++)
        take_line(&rest);
    const char *shown = str_copy(arena, (Str){diff, (size_t)(end - diff)});
    return more ? text_format(arena, "%s... and %zu more lines\n", shown, more) : shown;
}

