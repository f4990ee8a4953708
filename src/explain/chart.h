// Passes against dialects: how many ops of each there are at each position, host and kernel apart.
#pragma once

#include "explain/story.h"
#include "report/style.h"

typedef struct {
    const char *dialect; // "casts" for the unrealized casts
    Place place;
    size_t *counts;   // for each position
    uint64_t *makeup; // for each position, a sum that differs where the ops' names do
    size_t last;      // the last position where it has ops
    bool is_stuck;    // ops of it are left that may not be
} Column;

// Host before kernel, and in each the dialects in the order in which they go.
typedef VEC(Column) Chart;

typedef enum {
    CELL_EMPTY,
    CELL_SAME,
    CELL_COUNT, // in the input
    CELL_GROWN,
    CELL_SHRUNK,
    CELL_REWRITTEN,
    CELL_GONE
} CellKind;

typedef struct {
    CellKind kind;
    const char *text; // of at most four characters
} Cell;

Chart chart_of(const Story *story);
Cell chart_cell(Arena *arena, const Column *column, size_t position);
bool chart_holds(const Column *column, const OpGroup *group);

// "12k" for a number that is too wide for a cell.
const char *chart_number(Arena *arena, size_t number);

// The registered pipeline whose first pass this step is, or NULL.
const Step *chart_heading(const Story *story, size_t step);

// Marks the row of `cursor`, unless that is past the trace.
void chart_print(Page *page, const Story *story, size_t cursor);
