// The IR between the passes of a story. A position is the number of steps that have run.
#pragma once

#include "explain/story.h"
#include "report/style.h"

// Without locations, and with large constants left out. NULL when it cannot be printed.
const char *snapshot_text(const Story *story, size_t position);

// The definitions of a symbol in such a text. Empty when it has none.
const char *snapshot_symbol(Arena *arena, const char *text, const char *symbol);

// Lines that differ only in the numbers of their values count as the same. Gives whether any
// differ.
bool snapshot_print_diff(Page *page, const char *before, const char *after);

// For each position after the first, the beginning of such a diff, in colour. An entry may be NULL.
const char *const *snapshot_diffs(const Story *story);

// For each position, the ops that stem from a line of the module: "arith.muli, llvm.add (2)".
const char *const *snapshot_ops_of_line(const Story *story, uint32_t line);
