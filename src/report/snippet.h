// Lines of users' files with labelled spans under them, in the style of rustc.
#pragma once

#include "report/style.h"

typedef struct {
    Span span;         // of several lines, only the first is shown
    const char *label; // may be NULL
    Style style;
    bool is_primary; // underlined with ^ instead of -
} Mark;

typedef VEC(Mark) Marks;

// The width of the widest line number.
size_t snippet_margin(const Marks *marks);

// Files come in the order of their first marks, each headed by that mark's place. Every mark must
// have a place.
void snippet_print(Page *page, const Marks *marks, size_t margin);

// "file:line:column".
const char *snippet_place(Arena *arena, Span span);
