// `redundant-pass`: passes that leave the IR exactly as they found it.
#pragma once

#include "lint/lint.h"

// Marks, in `is_busy`, each step of the pipeline that changes this module. False when the
// pipeline does not run to its end, and then nothing is known.
bool redundant_mark_busy(const Lint *lint, const Pipeline *pipeline, bool *is_busy);

// Reports the steps of the pairs' common pipeline that change none of their modules.
void redundant_check(Arena *arena, const Settings *settings, const Pair *pairs, size_t count,
                     Diagnostics *out);
