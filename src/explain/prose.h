// Sentences and two-column rows that keep to the width of the page.
#pragma once

#include "report/style.h"

// Ends the line. It starts at `column`, and so does each further line that it is broken into.
void prose_print(Page *page, Style style, const char *text, size_t column);

typedef struct {
    const char *name;
    Style style; // of the text
    const char *text;
} ProseRow;

typedef VEC(ProseRow) ProseRows;

// Indented, with the texts lined up after the widest name.
void prose_print_rows(Page *page, const ProseRows *rows);

// An empty line, unless nothing is on the page yet.
void prose_start_part(Page *page);

// At most `width` bytes of whole characters, ending with "..." if that is not all.
const char *prose_shortened(Arena *arena, Str text, size_t width);

// "a, b, c and 4 more".
const char *prose_list(Arena *arena, const Texts *items, size_t most);
