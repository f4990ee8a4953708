#include "explain/prose.h"

#include <string.h>

enum { LEAST_ROOM = 30, INDENT = 2, GAP = 2 };

void prose_print(Page *page, Style style, const char *text, size_t column) {
    const size_t room = page->width > column + LEAST_ROOM ? page->width - column : LEAST_ROOM;
    text = style_one_line(page->buffer.arena, str_of(text));
    while (true) {
        size_t length = strcspn(text, " ");
        while (text[length]) {
            const size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (style_width((Str){text, longer}) > room)
                break;
            length = longer;
        }
        page_add_str(page, style, (Str){text, length});
        buffer_add_char(&page->buffer, '\n');
        text += length + strspn(text + length, " ");
        if (!*text)
            return;
        buffer_repeat(&page->buffer, ' ', column);
    }
}

void prose_print_rows(Page *page, const ProseRows *rows) {
    size_t widest = 0;
    VEC_EACH(row, rows) {
        const size_t width = style_width(str_of(row->name));
        widest = width > widest && width < page->width / 2 ? width : widest;
    }
    const size_t column = INDENT + widest + GAP;
    VEC_EACH(row, rows) {
        const size_t end = INDENT + style_width(str_of(row->name));
        buffer_repeat(&page->buffer, ' ', INDENT);
        page_add(page, STYLE_MARGIN, style_one_line(page->buffer.arena, str_of(row->name)));
        if (*row->text && end + GAP > column)
            buffer_add_char(&page->buffer, '\n');
        if (*row->text)
            buffer_repeat(&page->buffer, ' ', end + GAP > column ? column : column - end);
        prose_print(page, row->style, row->text, column);
    }
}

void prose_start_part(Page *page) { buffer_add(&page->buffer, page->buffer.length ? "\n" : ""); }

const char *prose_shortened(Arena *arena, Str text, size_t width) {
    if (text.length <= width)
        return str_copy(arena, text);
    size_t kept = width - strlen("...");
    while (kept && (text.data[kept] & 0xC0) == 0x80)
        kept--;
    return text_format(arena, "%.*s...", (int)kept, text.data);
}

const char *prose_list(Arena *arena, const Texts *items, size_t most) {
    if (items->count <= most + 1)
        return texts_join(arena, items, ", ");
    return text_format(arena, "%s and %zu more",
                       texts_join(arena, &(Texts){items->items, most, most}, ", "),
                       items->count - most);
}
