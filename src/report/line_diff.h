// The shortest difference between two texts, line by line.
#pragma once

#include "base/text.h"

typedef enum { DIFF_SAME, DIFF_REMOVED, DIFF_ADDED } DiffKind;

typedef struct {
    DiffKind kind;
    Str text; // with its line end, if it has one
} DiffLine;

typedef VEC(DiffLine) DiffLines;

// Every line of both texts, in order. Where lines are replaced, the removed ones come first.
// Past 2,000 differing lines the result is still right, but no longer the shortest.
DiffLines line_diff(Arena *arena, Str before, Str after);
