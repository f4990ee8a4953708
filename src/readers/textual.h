// MLIR's textual form, wherever it stands: alone, in a flag, in a YAML scalar or in a string.
#pragma once

#include "readers/decoded.h"
#include "readers/layout.h"

extern const Syntax TEXT_SYNTAX;

// A whole pipeline, "builtin.module(a,b)", which gives the draft its root.
void draft_pipeline_text(Draft *draft, Excerpt text);

// For a pass manager that need not run on a module: a text that is one nest, as `func.func(cse)`
// is, then lacks no root.
void draft_take_any_root(Draft *draft);

// Some passes, "a,func.func(b)", for the open list.
void draft_passes_text(Draft *draft, Excerpt text);

// Reports a typographic quote or dash, which no tool takes for the plain one. Gives whether there
// is none.
bool draft_check_typography(Draft *draft, Excerpt text);

// The text with such quotes, dashes and spaces made plain.
Excerpt excerpt_straightened(Arena *arena, Excerpt text);
