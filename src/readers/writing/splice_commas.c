// Lists with a separator between items: textual pipelines and YAML's flow style.
#include "base/buffer.h"
#include "base/regex.h"
#include "readers/writing/splice.h"

// What stands between an item and the next, without any comment. NULL if it holds anything else.
static const char *separator_after(Arena *arena, const Node *list, size_t index) {
    if (index + 1 >= list->children.count)
        return NULL;
    const Node *item = list->children.items[index];
    const char *text =
        node_text(arena, item, item->span.end, list->children.items[index + 1]->span.start);
    Buffer plain = {.arena = arena};
    RegexMatch comment;
    const Regex *regex = regex_get("(?:\\r?\\n)?[ \\t]*#(?! *RUN:)[^\\r\\n]*", NULL);
    for (; regex_find(regex, str_of(text), 0, &comment);
         text = comment.groups[0].data + comment.groups[0].length)
        buffer_add_str(&plain, (Str){text, (size_t)(comment.groups[0].data - text)});
    buffer_add(&plain, text);
    return regex_test("\\A(?:[\\s,\"'\\\\/#+]|RUN:|DEFINE:)+\\z", buffer_text(&plain)) ? plain.data
                                                                                       : NULL;
}

static const char *comma_separator(Arena *arena, const Node *list, size_t index) {
    for (size_t back = 0; back <= index && back < 3; back++)
        if (separator_after(arena, list, index - back))
            return separator_after(arena, list, index - back);
    return list->syntax->separator;
}

// The items from `first` up to `end` go, and the pieces come in their place.
static void splice_stretch(Splicer *splicer, const Node *list, size_t first, size_t end,
                           const Pieces *pieces) {
    Arena *arena = splicer->arena;
    Node *const *items = list->children.items;
    const char *separator = comma_separator(arena, list, first ? first - 1 : 0);
    const char *text = pieces->count ? splice_printed(splicer, list, pieces, separator) : "";
    if (first < end && (pieces->count || (!first && end == list->children.count))) {
        splice_edit(splicer, list, items[first]->span.start, items[end - 1]->span.end, text);
    } else if (first < end) {
        const bool has_next = end < list->children.count;
        const uint32_t from = has_next ? items[first]->span.start : items[first - 1]->span.end;
        const uint32_t to = has_next ? items[end]->span.start : items[end - 1]->span.end;
        const bool loses_comment =
            regex_test("[\\s,]#(?! *RUN:)", node_text(arena, list, from, to));
        for (size_t i = first; loses_comment && i < end; i++)
            splice_drop_lines(splicer, items[i]);
        if (!loses_comment)
            splice_edit(splicer, list, from, to, "");
    } else if (end < list->children.count) {
        splice_edit(splicer, list, items[end]->span.start, items[end]->span.start,
                    text_format(arena, "%s%s", text, separator));
    } else {
        const uint32_t at = first ? items[first - 1]->span.end : list->inside;
        splice_edit(splicer, list, at, at,
                    text_format(arena, "%s%s", first ? separator : "", text));
    }
}

void splice_commas(Splicer *splicer, const Node *list) {
    Pieces pieces = {0};
    for (size_t i = 0, first = 0; i <= list->children.count; i++) {
        VEC_EACH(piece, plan_gap(splicer->plan, list, i))
            VEC_PUSH(splicer->arena, &pieces, *piece);
        if (i < list->children.count && !plan_keeps(splicer->plan, list->children.items[i]))
            continue;
        if (first < i || pieces.count)
            splice_stretch(splicer, list, first, i, &pieces);
        pieces = (Pieces){0};
        first = i + 1;
    }
}
