// MLIR's own one-line descriptions of its passes and options. The build takes them from the help of
// the installed mlir-opt, so a pass that this release lacks has none.
#pragma once

#include "catalog/catalog.h"

// Both give "" where there is none.
const char *summary_of_pass(Arena *arena, const PassInfo *pass);
const char *summary_of_option(Arena *arena, const PassInfo *pass, const OptionInfo *option);
