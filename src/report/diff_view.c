#include "report/diff_view.h"

#include "report/identity.h"

#include <string.h>

// A changed line is shown whole, so that it can be copied, unless it is bulk data.
enum { MOST_CHANGED_BYTES = 4000 };

static void print_line(Page *page, const DiffLine *line) {
    static const Style STYLES[] = {STYLE_PLAIN, STYLE_REMOVED, STYLE_ADDED};
    Str text = line->text;
    while (text.length && strchr("\r\n", text.data[text.length - 1]))
        text.length--;
    size_t shown = line->kind == DIFF_SAME ? page->width - 4 : MOST_CHANGED_BYTES;
    while (shown < text.length && shown && (text.data[shown] & 0xC0) == 0x80)
        shown--;
    const bool is_cut = shown < text.length;
    page_format(page, STYLES[line->kind], "%c%s", " -+"[line->kind],
                style_one_line(page->buffer.arena, is_cut ? (Str){text.data, shown} : text));
    page_paragraph(page, STYLE_MARGIN, is_cut ? "..." : "", 0);
}

static bool is_near_change(const DiffLines *diff, size_t index, size_t context) {
    for (size_t i = index > context ? index - context : 0; i < diff->count; i++)
        if (i > index + context || diff->items[i].kind != DIFF_SAME)
            return i <= index + context;
    return false;
}

void diff_view_lines(Page *page, const DiffLines *diff, size_t context) {
    size_t next = 0; // after the last line that was shown
    for (size_t i = 0; i < diff->count; i++) {
        if (!is_near_change(diff, i, context))
            continue;
        if (next && i == next + 1)
            print_line(page, &diff->items[next]);
        else if (next && i > next)
            page_paragraph(page, STYLE_MARGIN, "...", 0);
        print_line(page, &diff->items[i]);
        next = i + 1;
    }
}

static void add_piece(Buffer *lines, Str piece, size_t depth) {
    piece = str_trim(piece);
    if (!piece.length)
        return;
    buffer_repeat(lines, ' ', 1 + 2 * depth);
    buffer_add_str(lines, piece);
    buffer_add_char(lines, '\n');
}

// A textual pipeline or a string of flags, with one pass on each line.
static Str one_pass_a_line(Arena *arena, const Source *source) {
    Buffer lines = {.arena = arena};
    const char *text = source->text, *start = text;
    const bool is_flags = text[strspn(text, " ")] == '-' || strstr(text, " --");
    size_t depth = 0, braces = 0;
    for (const char *at = text; *at; at++) {
        braces += (*at == '{') - (*at == '}' && braces);
        const bool is_flag = is_flags && at[0] == ' ' && at[1] == '-';
        if (braces || !(is_flag || *at == '(' || *at == ')' || (*at == ',' && depth)))
            continue;
        add_piece(&lines, (Str){start, (size_t)(at - start) + (*at == '(')}, depth);
        depth += (*at == '(') - (*at == ')' && depth);
        if (*at == ')')
            add_piece(&lines, str_of(")"), depth);
        start = at + 1;
    }
    add_piece(&lines, str_of(start), depth);
    return str_of(buffer_text(&lines));
}

void diff_view_change(Page *page, const FileChange *change) {
    Arena *arena = page->buffer.arena;
    const Source *before = change->before, *after = change->after;
    const bool is_by_pass =
        !identity_is_file(after) && after->line_count == 1 && after->length >= page->width;
    page_format(page, STYLE_NOTE, "@@ %s @@", style_one_line(arena, str_of(after->path)));
    buffer_add_char(&page->buffer, '\n');
    const DiffLines diff =
        is_by_pass ? line_diff(arena, one_pass_a_line(arena, before), one_pass_a_line(arena, after))
                   : line_diff(arena, span_text(span_whole(before)), span_text(span_whole(after)));
    diff_view_lines(page, &diff, 1);
    if (is_by_pass) {
        page_add(page, STYLE_BOLD, "pipeline: ");
        page_paragraph(page, STYLE_PLAIN, after->text, 0);
    }
}
