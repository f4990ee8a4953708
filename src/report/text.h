// The parts of `--format text`, for commands that lay out a page of their own.
#pragma once

#include "report/report.h"
#include "report/style.h"

void text_print_diagnostic(Page *page, const Diagnostic *diagnostic);
void text_print_result(Page *page, const Result *result);

// The message, with a line for each other place, note and help. It is not escaped.
const char *text_without_excerpts(Arena *arena, const Diagnostic *diagnostic);
