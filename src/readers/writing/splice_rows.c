// Lists of words or with commas whose items stand one to a line. Such a list is edited by
// whole lines, so that a moved pass takes its comment along and no other comment changes its pass.
//
// Quotes, commas and a `+=` around an item belong to its place: the first line has its own opening
// and the last its own closing, whichever items come to stand there.
#include "base/regex.h"
#include "readers/writing/splice.h"

typedef struct {
    const Node *item;
    Span opening, closing, comment; // with the item, they are the whole line
} Row;

typedef struct {
    Splicer *splicer;
    const Node *list;
    VEC(Row) rows;
    bool *is_carried; // for each row: its comment has gone with its pass
    size_t done;      // lines of the edited list
    size_t total;
} Table;

static const char OPENING[] = "\\A[ \\t]*([\\w.-]+ *\\+= *)?[fr]?[\"']?\\z";
static const char CLOSING[] = "\\A[\"',]*\\z";
static const char COMMENT[] = "[ \\t]+(#|//|/\\*(?=.*\\*/[ \\t]*\\z)).*|[ \\t]*\\z";
static const char BETWEEN[] = "\\A(\\s++|(#|//)(?! *RUN:).*+|/\\*(?s:.*?)\\*/)*+\\z";

static bool span_matches(Span span, const char *pattern) {
    RegexMatch match;
    return regex_find(regex_get(pattern, NULL), span_text(span), 0, &match);
}

static Row row_of(const Node *item) {
    const Source *source = item->span.source;
    const Span line = node_line_at(item, item->span.start);
    if (item->span.end > line.end)
        return (Row){0};
    const Str rest = span_text(span_of(source, item->span.end, line.end));
    RegexMatch comment;
    if (!regex_find(regex_get(COMMENT, NULL), rest, 0, &comment))
        return (Row){0};
    const size_t end = (size_t)(comment.groups[0].data - source->text);
    return (Row){item, span_of(source, line.start, item->span.start),
                 span_of(source, item->span.end, end), span_of(source, end, line.end)};
}

static bool has_comment(Span span) { return str_trim(span_text(span)).length > 0; }

// False where the list is not of this kind. With commas and no comments, new passes had better
// share a nest than have a line each.
static bool read_rows(Table *table) {
    bool has_comments = false;
    VEC_EACH(child, &table->list->children) {
        const Row row = row_of(*child);
        if (!row.item)
            return false;
        if (table->rows.count) {
            const Row *above = &VEC_LAST(&table->rows);
            const Span between = span_of(row.opening.source, above->comment.end, row.opening.start);
            if (above->comment.source != between.source || between.start >= between.end ||
                !span_matches(between, BETWEEN) || !span_matches(above->closing, CLOSING) ||
                !span_matches(row.opening, OPENING))
                return false;
            has_comments |= has_comment(between);
        }
        has_comments |= has_comment(row.comment);
        VEC_PUSH(table->splicer->arena, &table->rows, row);
    }
    return table->rows.count > 1 && (has_comments || table->list->syntax->shape == LIST_WORDS);
}

// The opening and the closing of the next line, which has these now.
static Row frame_next(Table *table, Row row) {
    const Row *first = table->rows.items, *last = &VEC_LAST(&table->rows);
    const bool is_first = table->done++ == 0, is_last = table->done == table->total;
    if (is_first || !row.item || row.item == first->item)
        row.opening = (is_first ? first : first + 1)->opening;
    if (is_last || !row.item || row.item == last->item)
        row.closing = (is_last ? last : first)->closing;
    return row;
}

static const char *text_of(const Table *table, Span span) {
    return str_copy(table->splicer->arena, span_text(span));
}

// The index of the row that the piece has left, or the number of rows.
static size_t old_row(const Table *table, const Piece *piece) {
    const Plan *plan = table->splicer->plan;
    const Node *leaf = plan_leaf_of(plan, piece->step);
    for (size_t i = 0; leaf && !plan->kept[leaf->id] && i < table->rows.count; i++)
        if (table->rows.items[i].item == leaf && !table->is_carried[i])
            return i;
    return table->rows.count;
}

static void insert_rows(Table *table, size_t index) {
    Splicer *splicer = table->splicer;
    const Row *near = &table->rows.items[index ? index - 1 : 0];
    const uint32_t at = index ? node_next_line(near->item, near->comment.end) : near->opening.start;
    VEC_EACH(piece, plan_gap(splicer->plan, table->list, index)) {
        const size_t old = old_row(table, piece);
        const Row row = frame_next(table, (Row){0});
        const Span comment = old < table->rows.count ? table->rows.items[old].comment : (Span){0};
        table->is_carried[old] = true;
        Piece bare = {piece->step, piece->text, ""};
        splice_edit(splicer, near->item, at, at,
                    text_format(splicer->arena, "%s%s%s%s\n", text_of(table, row.opening),
                                splice_printed(splicer, table->list, &(Pieces){&bare, 1, 1}, " "),
                                text_of(table, row.closing), text_of(table, comment)));
    }
}

static void replace_part(const Table *table, const Row *row, Span old, Span new) {
    if (old.start != new.start)
        splice_edit(table->splicer, row->item, old.start, old.end, text_of(table, new));
}

static bool is_removed(const Plan *plan, const Node *item) {
    VEC_EACH(gap, &plan->gaps)
        VEC_EACH(piece, &gap->pieces)
            if (plan_leaf_of(plan, piece->step) == item)
                return false;
    return item->step != NULL;
}

// The comment of a pass that has gone to another list stays, on a line of its own.
static void drop_row(const Table *table, size_t index) {
    const Row *row = &table->rows.items[index];
    if (table->is_carried[index] || !has_comment(row->comment) ||
        is_removed(table->splicer->plan, row->item)) {
        splice_drop_lines(table->splicer, row->item);
        return;
    }
    const char *text = row->opening.source->text;
    splice_edit(table->splicer, row->item,
                (size_t)(str_trim(span_text(span_of(row->opening.source, row->opening.start,
                                                    row->closing.end)))
                             .data -
                         text),
                (size_t)(str_trim(span_text(row->comment)).data - text), "");
}

bool splice_rows(Splicer *splicer, const Node *list) {
    const Plan *plan = splicer->plan;
    Table table = {.splicer = splicer, .list = list};
    if (!list->syntax || !read_rows(&table))
        return false;
    const size_t count = table.rows.count;
    table.is_carried = NEW_ARRAY(splicer->arena, bool, count + 1);
    for (size_t i = 0; i <= count; i++)
        table.total += plan_gap(plan, list, i)->count +
                       (i < count && plan_keeps(plan, list->children.items[i]));
    if (!table.total)
        return false;
    for (size_t i = 0; i <= count; i++) {
        insert_rows(&table, i);
        if (i == count || !plan_keeps(plan, list->children.items[i]))
            continue;
        const Row *row = &table.rows.items[i], framed = frame_next(&table, *row);
        replace_part(&table, row, row->opening, framed.opening);
        replace_part(&table, row, row->closing, framed.closing);
    }
    for (size_t i = 0; i < count; i++)
        if (!plan_keeps(plan, list->children.items[i]))
            drop_row(&table, i);
    return true;
}
