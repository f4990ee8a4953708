// Parts of printed IR, and differences between two prints.
#pragma once

#include "report/style.h"

// The definitions of a symbol, which is given without its `@`. Empty when the text has none.
const char *ir_text_symbol(Arena *arena, const char *text, const char *symbol);

// Lines that differ only in the names of their values count as the same. Gives whether any differ.
bool ir_text_print_diff(Page *page, const char *before, const char *after);

// A long diff is cut to its beginning and the first few lines of each op that comes or goes.
const char *ir_text_abridged(Arena *arena, const char *diff);

// The text as the unchanged lines of a diff.
const char *ir_text_as_context(Arena *arena, const char *text);
