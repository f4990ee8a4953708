// Compares what two programs printed. Addresses and spacing never count.
#pragma once

#include "base/text.h"

// Two numbers, of which one is not an integer, are equal if they differ by no more than `absolute`
// plus `relative` times the larger. Zeroed, it asks for the same digits.
typedef struct {
    double relative;
    double absolute;
} Tolerance;

// NULL when they are the same, else "line 3 is `2.5`, not `3`".
const char *output_difference(Arena *arena, const char *actual, const char *expected,
                              Tolerance tolerance);
