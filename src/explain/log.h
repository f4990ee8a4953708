// What a log of MLIR's tools, a back end or a GPU runtime means.
#pragma once

#include "lint/lint.h"

// Reports each error that it knows, and the faults of any pipeline that the log holds. `release` is
// 0 to take it from the log. It opens no file and runs nothing. With nothing to report, it says so.
void log_explain(Arena *arena, const Settings *settings, const Source *log, int release,
                 Diagnostics *out);
