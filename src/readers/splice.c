// Turns a plan into edits of the text. What stands between items, such as a line continuation or
// the quotes of a list of strings, is copied from the neighbours, so new items look like old ones.
#include "base/buffer.h"
#include "base/regex.h"
#include "pipeline/print.h"
#include "readers/decoded.h"
#include "readers/plan.h"

#include <string.h>

typedef struct {
    const Plan *plan;
    Arena *arena;
    Escape escape;
    TextEdits *edits;
    bool is_sound;
} Splicer;

static void edit(Splicer *splicer, const Node *near, size_t start, size_t end, const char *text) {
    splicer->is_sound &= start <= end;
    VEC_PUSH(splicer->arena, splicer->edits,
             (TextEdit){span_of(near->span.source, start, end), text});
}

static char *text_between(Arena *arena, const Node *near, size_t start, size_t end) {
    return str_copy(arena, span_text(span_of(near->span.source, start, end > start ? end : start)));
}

static const Pieces *gap_at(const Plan *plan, const Node *list, size_t index) {
    const size_t gap = index < list->children.count
                           ? plan->gap_before[list->children.items[index]->id]
                           : plan->last_gap[list->id];
    return &plan->gaps.items[gap].pieces;
}

// Whether a step is in the node afterwards, or before.
static bool has_steps(const Plan *plan, const Node *node, bool afterwards) {
    if (node->step)
        return !afterwards || plan->kept[node->id];
    for (size_t i = 0; i <= node->children.count; i++)
        if ((afterwards && gap_at(plan, node, i)->count) ||
            (i < node->children.count && has_steps(plan, node->children.items[i], afterwards)))
            return true;
    return false;
}

static bool stays(const Plan *plan, const Node *node) {
    return node->is_permanent || has_steps(plan, node, true) || !has_steps(plan, node, false);
}

static char *escaped(Arena *arena, const char *text, Escape escape) {
    Buffer buffer = {.arena = arena};
    for (; *text; text++) {
        if (escape == ESCAPE_QUOTES && *text == '"')
            buffer_add_char(&buffer, '\\');
        buffer_repeat(&buffer, *text, escape == ESCAPE_BRACES && strchr("{}", *text) ? 2 : 1);
    }
    return buffer_text(&buffer);
}

// Code that a reader could not follow can be moved, but not printed.
static char *printed(Splicer *splicer, const Node *list, const Pieces *pieces,
                     const char *separator) {
    const Texts items = list->syntax->print(splicer->arena, list, pieces);
    splicer->is_sound &= items.count > 0;
    VEC_EACH(piece, pieces) {
        const int origin = piece->step->origin;
        const bool was_opaque =
            origin >= 0 && splicer->plan->layout->pipeline->steps.items[origin].is_opaque;
        const bool is_unknown =
            was_opaque || strchr(step_print(splicer->arena, piece->step), UNKNOWN_MARK);
        splicer->is_sound &= !is_unknown || (piece->text && items.count >= pieces->count);
    }
    VEC_EACH(item, &items)
        *item = escaped(splicer->arena, *item,
                        list->syntax->shape == LIST_COMMAS ? splicer->escape : ESCAPE_NOTHING);
    return texts_join(splicer->arena, &items, separator);
}

static Span line_at(const Node *node, uint32_t offset) {
    const Source *source = node->span.source;
    Span line = source_line(source, source_position(source, offset).line);
    line.start = line.start ? line.start : excerpt_of_file(source).span.start;
    return line;
}

static uint32_t next_line(const Node *node, uint32_t offset) {
    const Source *source = node->span.source;
    return source_line(source, source_position(source, offset).line + 1).start;
}

static char *indent_of(Arena *arena, const Node *node) {
    char *indent =
        text_between(arena, node, line_at(node, node->span.start).start, node->span.start);
    for (char *at = indent; *at; at++)
        *at = *at == '\t' ? '\t' : ' ';
    return indent;
}

static bool starts_line(Arena *arena, const Node *node) {
    const char *before =
        text_between(arena, node, line_at(node, node->span.start).start, node->span.start);
    return !before[strspn(before, " \t")];
}

static bool ends_line(Arena *arena, const Node *node) {
    const char *after =
        text_between(arena, node, node->span.end, line_at(node, node->span.end).end);
    return regex_test("\\A[ \\t]*(#|//|\\z)", after);
}

static void drop_lines(Splicer *splicer, const Node *node) {
    edit(splicer, node, line_at(node, node->span.start).start, next_line(node, node->span.end), "");
}

static void insert_lines(Splicer *splicer, const Node *list, size_t index, const Pieces *pieces) {
    Arena *arena = splicer->arena;
    const Node *near = list->children.count ? list->children.items[index ? index - 1 : 0] : list;
    const bool is_before = !index && near != list;
    if (near != list && !(is_before ? starts_line(arena, near) : ends_line(arena, near))) {
        const uint32_t at = is_before ? near->span.start : near->span.end;
        const char *text = printed(splicer, list, pieces, " ");
        edit(splicer, near, at, at, text_format(arena, is_before ? "%s " : " %s", text));
        return;
    }
    const char *indent = near == list ? list->syntax->separator : "";
    indent = near == list && !list->depth
                 ? "  "
                 : text_format(arena, "%s%s", indent_of(arena, near), indent);
    const uint32_t at =
        is_before ? line_at(near, near->span.start).start : next_line(near, near->span.end);
    const char *lines = printed(splicer, list, pieces, text_format(arena, "\n%s", indent));
    edit(splicer, near, at, at, text_format(arena, "%s%s\n", indent, lines));
}

static void splice_lines(Splicer *splicer, const Node *list) {
    for (size_t i = 0; i <= list->children.count; i++) {
        if (gap_at(splicer->plan, list, i)->count)
            insert_lines(splicer, list, i, gap_at(splicer->plan, list, i));
        const Node *child = i < list->children.count ? list->children.items[i] : NULL;
        if (!child || stays(splicer->plan, child))
            continue;
        if (starts_line(splicer->arena, child) && ends_line(splicer->arena, child))
            drop_lines(splicer, child);
        else
            edit(splicer, child, child->span.start, child->span.end, "");
    }
}

static bool leads_line(const Node *word) {
    return memchr(word->span.source->text + word->lead, '\n', word->span.start - word->lead) !=
           NULL;
}

// A line of its own, where the neighbour has one.
static const char *word_separator(Arena *arena, const Node *list, size_t index) {
    const Node *word = index < list->children.count ? list->children.items[index] : NULL;
    const Node *next = index + 1 < list->children.count ? list->children.items[index + 1] : NULL;
    const bool is_alone = word && leads_line(word) && (!next || leads_line(next));
    const bool precedes_lines = word && !index && next && leads_line(next) && !leads_line(word);
    if (!is_alone && !precedes_lines)
        return " ";
    word = is_alone ? word : next;
    return text_between(arena, word, word->lead, word->span.start);
}

static void insert_words(Splicer *splicer, const Node *list, size_t index, const Pieces *pieces) {
    const Node *near = list->children.count ? list->children.items[index ? index - 1 : 0] : NULL;
    const bool is_first = near && !index;
    const char *separator = is_first && !leads_line(near)
                                ? " "
                                : word_separator(splicer->arena, list, index ? index - 1 : 0);
    const char *words = printed(splicer, list, pieces, separator);
    const uint32_t at = !near ? list->inside : is_first ? near->lead : near->span.end;
    const bool has_no_lead = is_first && near->lead == near->span.start;
    edit(splicer, list, at, at,
         has_no_lead ? text_format(splicer->arena, "%s ", words)
                     : text_format(splicer->arena, "%s%s", separator, words));
}

// The first word of a line, or of a variable, takes the space after it instead of that before.
static void drop_word(Splicer *splicer, const Node *list, size_t index) {
    const Node *word = list->children.items[index];
    const Node *next = index + 1 < list->children.count ? list->children.items[index + 1] : NULL;
    const bool is_first = word->lead == word->span.start || leads_line(word);
    if (word->step && is_first && next && next->lead == word->span.end && !leads_line(next) &&
        stays(splicer->plan, next) && !gap_at(splicer->plan, list, index + 1)->count)
        edit(splicer, word, word->span.start, next->span.start, "");
    else
        edit(splicer, word, word->lead, word->span.end, "");
}

static void splice_words(Splicer *splicer, const Node *list) {
    for (size_t i = 0; i <= list->children.count; i++) {
        if (gap_at(splicer->plan, list, i)->count)
            insert_words(splicer, list, i, gap_at(splicer->plan, list, i));
        if (i < list->children.count && !stays(splicer->plan, list->children.items[i]))
            drop_word(splicer, list, i);
    }
}

// Prints the whole list anew if some step cannot be an item of it. Gives whether it did.
static bool reprint_words(Splicer *splicer, const Node *list) {
    const Plan *plan = splicer->plan;
    Pieces all = {0};
    bool all_fit = true;
    for (size_t i = 0; i <= list->children.count; i++) {
        VEC_EACH(piece, gap_at(plan, list, i)) {
            all_fit &= list->syntax->fits(list, piece->step);
            VEC_PUSH(splicer->arena, &all, *piece);
        }
        if (i < list->children.count && plan->kept[list->children.items[i]->id])
            VEC_PUSH(splicer->arena, &all,
                     (Piece){plan->kept[list->children.items[i]->id], NULL, ""});
    }
    if (all_fit)
        return false;
    if (!list->children.count)
        insert_words(splicer, list, 0, &all);
    VEC_EACH(child, &list->children) {
        const bool is_first = child == list->children.items;
        edit(splicer, *child, is_first ? (*child)->span.start : (*child)->lead, (*child)->span.end,
             is_first ? printed(splicer, list, &all, " ") : "");
    }
    return true;
}

// What stands between an item and the next, without any comment. NULL if it holds anything else.
static const char *separator_after(Arena *arena, const Node *list, size_t index) {
    if (index + 1 >= list->children.count)
        return NULL;
    const Node *item = list->children.items[index];
    const char *text =
        text_between(arena, item, item->span.end, list->children.items[index + 1]->span.start);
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
    const char *text = pieces->count ? printed(splicer, list, pieces, separator) : "";
    if (first < end && (pieces->count || (!first && end == list->children.count))) {
        edit(splicer, list, items[first]->span.start, items[end - 1]->span.end, text);
    } else if (first < end) {
        const bool has_next = end < list->children.count;
        const uint32_t from = has_next ? items[first]->span.start : items[first - 1]->span.end;
        const uint32_t to = has_next ? items[end]->span.start : items[end - 1]->span.end;
        const bool loses_comment = regex_test("#(?! *RUN:)", text_between(arena, list, from, to));
        for (size_t i = first; loses_comment && i < end; i++)
            drop_lines(splicer, items[i]);
        if (!loses_comment)
            edit(splicer, list, from, to, "");
    } else if (end < list->children.count) {
        edit(splicer, list, items[end]->span.start, items[end]->span.start,
             text_format(arena, "%s%s", text, separator));
    } else {
        const uint32_t at = first ? items[first - 1]->span.end : list->inside;
        edit(splicer, list, at, at, text_format(arena, "%s%s", first ? separator : "", text));
    }
}

static void splice_commas(Splicer *splicer, const Node *list) {
    Pieces pieces = {0};
    for (size_t i = 0, first = 0; i <= list->children.count; i++) {
        VEC_EACH(piece, gap_at(splicer->plan, list, i))
            VEC_PUSH(splicer->arena, &pieces, *piece);
        if (i < list->children.count && !stays(splicer->plan, list->children.items[i]))
            continue;
        if (first < i || pieces.count)
            splice_stretch(splicer, list, first, i, &pieces);
        pieces = (Pieces){0};
        first = i + 1;
    }
}

static void change_leaf(Splicer *splicer, const Node *leaf) {
    const Step *old = leaf->step, *step = splicer->plan->kept[leaf->id];
    const Syntax *syntax = leaf->parent->syntax;
    if (steps_equal(old, step))
        return;
    const bool has_name =
        syntax && !syntax->hides_names && *old->name && str_is(span_text(old->span), old->name);
    if (has_name &&
        (steps_share_options(old, step) ||
         (syntax->amend && syntax->amend(splicer->arena, leaf, step, splicer->edits)))) {
        if (!text_equal(old->name, step->name))
            edit(splicer, leaf, old->span.start, old->span.end, step->name);
        return;
    }
    splicer->is_sound &= syntax != NULL;
    Piece piece = {step, NULL, ""};
    const char *separator = text_format(splicer->arena, "\n%s", indent_of(splicer->arena, leaf));
    if (syntax)
        edit(splicer, leaf, leaf->span.start, leaf->span.end,
             printed(splicer, leaf->parent, &(Pieces){&piece, 1, 1}, separator));
}

static void splice_node(Splicer *splicer, const Node *node) {
    if (node->step) {
        change_leaf(splicer, node);
        return;
    }
    const ListShape shape = node->syntax ? node->syntax->shape : LIST_WORDS;
    if (node->syntax && node->syntax->fits && reprint_words(splicer, node))
        return;
    if (node->lacks_root)
        edit(splicer, node, node->span.start, node->span.start, "builtin.module(");
    VEC_EACH(child, &node->children)
        if (stays(splicer->plan, *child))
            splice_node(splicer, *child);
    if (shape == LIST_LINES)
        splice_lines(splicer, node);
    else if (shape == LIST_COMMAS)
        splice_commas(splicer, node);
    else
        splice_words(splicer, node);
    if (node->lacks_root)
        edit(splicer, node, node->span.end, node->span.end, ")");
}

bool plan_splice(const Plan *plan, Escape escape, TextEdits *edits) {
    Splicer splicer = {plan, plan->arena, escape, edits, true};
    splice_node(&splicer, plan->layout->root);
    return splicer.is_sound;
}
