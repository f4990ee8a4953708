// Parts of printed IR, and differences between two prints.
#pragma once

#include "report/style.h"

// The definitions of a symbol, which is given without its `@`. Empty when the text has none.
const char *ir_text_symbol(Arena *arena, const char *text, const char *symbol);

// Lines that differ only in the names of their values count as the same. Gives whether any differ.
bool ir_text_print_diff(Page *page, const char *before, const char *after);

// As much of a diff as a person would read, and how much more there is.
const char *ir_text_beginning(Arena *arena, const char *diff);
