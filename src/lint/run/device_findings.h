// Words what the emulator found.
#pragma once

#include "exec/verdict.h"
#include "lint/lint.h"

// True when it has told why the run failed. A finding takes the place of one that a module rule
// gave for the same cause, since it is certain and knows the thread.
bool device_findings_report(const Lint *lint, const Verdict *verdict);
