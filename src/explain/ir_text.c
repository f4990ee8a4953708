#include "explain/ir_text.h"

#include "base/regex.h"
#include "report/diff_view.h"

#include <ctype.h>
#include <string.h>

enum { WHOLE_BYTES = 40000, FIRST_BYTES = 16000, MOST_BYTES = 56000, MOST_ALIKE = 4 };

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

// How many lines before this one have had its sign and its op. One with no op is like any number.
static size_t count_alike(Map *seen, Str line) {
    RegexMatch match;
    if (!regex_find(regex_get("\\A. *(?:%[^=]*= )?\"?(\\w[\\w.]*)", NULL), line, 0, &match))
        return SIZE_MAX;
    const Str key = str_of(text_format(seen->arena, "%c%.*s", line.data[0],
                                       (int)match.groups[1].length, match.groups[1].data));
    size_t *count = map_get(seen, key);
    if (!count)
        map_put(seen, key, count = NEW(seen->arena, size_t));
    return (*count)++;
}

const char *ir_text_abridged(Arena *arena, const char *diff) {
    if (strlen(diff) <= WHOLE_BYTES)
        return diff;
    Buffer kept = {.arena = arena};
    Map seen = {.arena = arena};
    size_t skipped = 0;
    while (*diff) {
        const Str line = take_line(&diff);
        const bool is_kept = (count_alike(&seen, line) < MOST_ALIKE && kept.length < MOST_BYTES) ||
                             kept.length < FIRST_BYTES;
        skipped += !is_kept;
        if (skipped && (is_kept || !*diff))
            buffer_format(&kept, "... %s left out\n",
                          text_counted(arena, skipped, "line", "lines"));
        if (is_kept)
            buffer_format(&kept, "%.*s\n", (int)line.length, line.data);
        skipped = is_kept ? 0 : skipped;
    }
    return buffer_text(&kept);
}

const char *ir_text_as_context(Arena *arena, const char *text) {
    Page page = page_plain(arena);
    buffer_add_char(&page.buffer, ' ');
    page_paragraph(&page, STYLE_PLAIN, text, 1);
    return buffer_text(&page.buffer);
}
