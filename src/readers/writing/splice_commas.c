// Lists with a separator between items: textual pipelines and YAML's flow style.
#include "base/buffer.h"
#include "base/regex.h"
#include "readers/writing/splice.h"

#include <string.h>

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

static bool has_comment(Splicer *splicer, const Node *list, size_t from, size_t to) {
    return regex_test("[\\s,\"'](#|//|/\\*)(?! *(RUN|DEFINE):)",
                      node_text(splicer->arena, list, from, to));
}

// The comma after an item, unless a comment comes first.
static void drop_comma(Splicer *splicer, const Node *item) {
    const char *text = item->span.source->text;
    const size_t comma = item->span.end + strspn(text + item->span.end, " \t\r\n\"'");
    splicer->is_sound &= text[comma] == ',';
    if (splicer->is_sound)
        splice_edit(splicer, item, comma, comma + 1, "");
}

// Only the items and their commas go. `text` takes the place of the last, unless it is empty.
static void drop_around_comments(Splicer *splicer, const Node *list, size_t first, size_t end,
                                 const char *text) {
    Node *const *items = list->children.items;
    for (size_t i = first; i < end; i++) {
        const bool is_last = i + 1 == end;
        splice_edit(splicer, items[i], items[i]->span.start, items[i]->span.end,
                    is_last ? text : "");
        if (!is_last || (!*text && end < list->children.count))
            drop_comma(splicer, items[i]);
    }
    if (!*text && first && end == list->children.count)
        drop_comma(splicer, items[first - 1]);
}

// The items from `first` up to `end` go, with a separator if no text comes in their place.
static void replace_items(Splicer *splicer, const Node *list, size_t first, size_t end,
                          const char *text) {
    Node *const *items = list->children.items;
    uint32_t from = items[first]->span.start, to = items[end - 1]->span.end;
    if (!*text && end < list->children.count)
        to = items[end]->span.start;
    else if (!*text && first)
        from = items[first - 1]->span.end;
    bool loses_comment = false;
    for (size_t i = first ? first - 1 : 0; i < end && i + 1 < list->children.count; i++)
        loses_comment |= items[i]->span.end >= from && items[i + 1]->span.start <= to &&
                         has_comment(splicer, list, items[i]->span.end, items[i + 1]->span.start);
    if (loses_comment)
        drop_around_comments(splicer, list, first, end, text);
    else
        splice_edit(splicer, list, from, to, text);
}

// The items from `first` up to `end` go, and the pieces come in their place.
static void splice_stretch(Splicer *splicer, const Node *list, size_t first, size_t end,
                           const Pieces *pieces) {
    Arena *arena = splicer->arena;
    Node *const *items = list->children.items;
    const char *separator = comma_separator(arena, list, first ? first - 1 : 0);
    const char *text = pieces->count ? splice_printed(splicer, list, pieces, separator) : "";
    if (first < end) {
        replace_items(splicer, list, first, end, text);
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
