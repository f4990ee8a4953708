// The chart on a terminal. Passes are the rows, since their names are long. Where the dialects'
// names do not fit side by side they are staggered, and where the columns do not, the chart is
// printed in several bands.
#include "explain/chart.h"

#include <string.h>

enum {
    NAME_WIDTH = 38,
    LEAST_CELL = 4,
    GAP = 2,            // between host and kernel
    MARK_WIDTH = 9,     // " <- cause"
    MOST_UNFOLDED = 20, // with more steps than this, those that change nothing share a row
};

typedef struct {
    Page *page;
    const Story *story;
    size_t cursor;
    size_t margin; // where the first column starts
    const Column *columns;
    size_t count;
    size_t *ends; // where each column ends
    size_t at;    // how far the line has come
} Band;

static void put_ending_at(Band *band, size_t end, Style style, const char *text) {
    const size_t width = style_width(str_of(text));
    if (!width)
        return;
    const size_t gap = end > band->at + width ? end - band->at - width : 0;
    buffer_repeat(&band->page->buffer, ' ', gap);
    page_add(band->page, style, style_one_line(band->story->arena, str_of(text)));
    band->at += gap + width;
}

static void put_from(Band *band, size_t start, Style style, const char *text) {
    put_ending_at(band, start + style_width(str_of(text)), style, text);
}

static void end_line(Band *band) {
    buffer_add_char(&band->page->buffer, '\n');
    band->at = 0;
}

static const char *shortened(Arena *arena, const char *text, size_t width) {
    return strlen(text) <= width ? text : text_format(arena, "%.*s..", (int)width - 2, text);
}

static void put_name(Band *band, bool has_cursor, Style style, const char *name) {
    put_from(band, 0, STYLE_BOLD, has_cursor ? ">" : "");
    const bool is_one_digit = strcspn(name, " .") == 1;
    put_from(band, 1 + is_one_digit, style, shortened(band->story->arena, name, band->margin - 2));
}

static void print_header(Band *band) {
    for (size_t i = 0; i < band->count; i++)
        if (!i || band->columns[i].place != band->columns[i - 1].place)
            put_from(band, (i ? band->ends[i - 1] + GAP : band->margin) + 1, STYLE_BOLD,
                     place_name(band->columns[i].place));
    end_line(band);
    bool *is_placed = NEW_ARRAY(band->story->arena, bool, band->count);
    for (size_t left = band->count; left; end_line(band)) {
        for (size_t i = 0; i < band->count; i++) {
            const char *name = band->columns[i].dialect;
            if (is_placed[i] || (band->at && band->at + strlen(name) >= band->ends[i]))
                continue;
            put_ending_at(band, band->ends[i], STYLE_MARGIN, name);
            is_placed[i] = true;
            left--;
        }
    }
}

static void put_cells(Band *band, size_t position) {
    static const Style STYLES[] = {[CELL_SAME] = STYLE_DIM,
                                   [CELL_COUNT] = STYLE_BOLD,
                                   [CELL_GROWN] = STYLE_WARNING,
                                   [CELL_SHRUNK] = STYLE_ADDED,
                                   [CELL_GONE] = STYLE_SUCCESS};
    for (size_t i = 0; i < band->count; i++) {
        const Cell cell = chart_cell(band->story->arena, &band->columns[i], position);
        put_ending_at(band, band->ends[i], STYLES[cell.kind], cell.text);
    }
}

static void end_row(Band *band, bool is_blamed) {
    if (is_blamed)
        put_from(band,
                 (band->at > band->ends[band->count - 1] ? band->at : band->ends[band->count - 1]) +
                     1,
                 STYLE_ERROR, "<- cause");
    end_line(band);
}

// The passes of a registered pipeline share its place in the text, so its heading takes the mark.
static bool is_marked(const Band *band, size_t step) {
    return !strchr(band->story->labels.items[step], '.') && story_blames(band->story, step);
}

static bool is_idle(const Band *band, size_t step) {
    if (step >= band->story->trace->completed || step + 1 == band->cursor || is_marked(band, step))
        return false;
    for (size_t i = 0; i < band->count; i++)
        if (chart_cell(band->story->arena, &band->columns[i], step + 1).kind > CELL_SAME)
            return false;
    return true;
}

static void print_heading(Band *band, size_t step) {
    const Story *story = band->story;
    const Step *heading = chart_heading(story, step);
    if (!heading)
        return;
    put_name(band, false, STYLE_BOLD,
             text_format(story->arena, "%d %s", heading->origin + 1, heading->name));
    end_row(band, story_blames(story, step));
}

// Gives how many steps the row stands for.
static size_t print_step(Band *band, size_t step) {
    const Story *story = band->story;
    size_t run = 0;
    while (story->labels.count > MOST_UNFOLDED && is_idle(band, step + run) &&
           (!run || !chart_heading(story, step + run)))
        run++;
    const char *name = run > 1 ? text_format(story->arena, "%s to %s", story->labels.items[step],
                                             story->labels.items[step + run - 1])
                               : story_name_position(story, step + 1);
    put_name(band, step + 1 == band->cursor,
             is_marked(band, step) ? STYLE_ERROR
             : is_idle(band, step) ? STYLE_DIM
                                   : STYLE_PLAIN,
             name);
    put_cells(band, step + 1);
    end_row(band, is_marked(band, step));
    return run > 1 ? run : 1;
}

static void print_left(Band *band) {
    put_name(band, false, STYLE_BOLD, "left");
    for (size_t i = 0; i < band->count; i++) {
        const Column *column = &band->columns[i];
        const size_t count = column->counts[band->story->trace->completed];
        const char *text = count ? chart_number(band->story->arena, count) : "";
        put_ending_at(band, band->ends[i], column->is_stuck ? STYLE_ERROR : STYLE_BOLD, text);
        put_from(band, band->at, STYLE_ERROR, column->is_stuck ? "!" : "");
    }
    end_line(band);
}

static void print_band(Band *band) {
    print_header(band);
    put_name(band, band->cursor == 0, STYLE_BOLD, "input");
    put_cells(band, 0);
    end_line(band);
    for (size_t step = 0; step < band->story->trace->completed; step += print_step(band, step))
        print_heading(band, step);
    print_left(band);
}

static void print_unreached(Band *band) {
    const Story *story = band->story;
    const size_t failed = story->trace->completed, after = story->labels.count - failed - 1;
    print_heading(band, failed);
    put_name(band, false, STYLE_ERROR, story_name_position(story, failed + 1));
    put_from(band, band->margin + 1, STYLE_ERROR,
             after
                 ? text_format(story->arena, "fails, so %s not run",
                               text_counted(story->arena, after, "more step is", "more steps are"))
                 : "fails");
    end_line(band);
}

static size_t cell_width(const Story *story, const Column *column) {
    size_t width = LEAST_CELL;
    for (size_t position = 0; position <= story->trace->completed; position++) {
        const size_t needed = strlen(chart_cell(story->arena, column, position).text) + 1;
        width = needed > width ? needed : width;
    }
    return width;
}

// Takes as many of the columns as fit.
static void lay_out(Band *band, size_t count, bool spells_out) {
    size_t end = band->margin;
    for (band->count = 0; band->count < count; band->count++) {
        const Column *column = &band->columns[band->count];
        const size_t cell = cell_width(band->story, column), name = strlen(column->dialect) + 1;
        end += band->count && column->place != column[-1].place ? GAP : 0;
        end += spells_out && name > cell ? name : cell;
        if (band->count && end + MARK_WIDTH > band->page->width)
            return;
        band->ends[band->count] = end;
    }
}

static void choose_columns(Band *band, size_t left) {
    size_t alike = 0;
    while (alike < left && band->columns[alike].place == band->columns->place)
        alike++;
    const size_t counts[] = {left, left, alike, alike};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        lay_out(band, counts[i], i % 2 == 0);
        if (band->count == counts[i])
            return;
    }
}

static size_t margin_of(const Page *page, const Story *story) {
    size_t widest = strlen("input");
    for (size_t step = 0; step < story->labels.count; step++) {
        const size_t width = strlen(story_name_position(story, step + 1));
        widest = width > widest ? width : widest;
    }
    const size_t most = page->width * 2 / 5 < NAME_WIDTH ? page->width * 2 / 5 : NAME_WIDTH;
    return widest + 2 < most ? widest + 2 : most;
}

void chart_print(Page *page, const Story *story, size_t cursor) {
    const Chart chart = chart_of(story);
    if (!chart.count)
        return;
    Band band = {page, story, cursor, margin_of(page, story),
                 .ends = NEW_ARRAY(story->arena, size_t, chart.count)};
    for (size_t done = 0; done < chart.count; done += band.count) {
        buffer_add(&page->buffer, done ? "\n" : "");
        band.columns = chart.items + done;
        choose_columns(&band, chart.count - done);
        print_band(&band);
    }
    if (story->trace->completed < story->labels.count)
        print_unreached(&band);
    page_paragraph(page, STYLE_DIM,
                   " +N made   -N converted   ~ rewritten   x gone   | unchanged   ! may not stay",
                   0);
}
