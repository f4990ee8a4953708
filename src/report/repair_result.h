// A repair as a result, for `fix` and for `explain`.
#pragma once

#include "repair/fix.h"
#include "report/report.h"

// Its pipeline, its edits in words, and its verdict. It says nothing of files.
Result result_of_repair(Arena *arena, const Repair *repair, const RepairedModule *module);
