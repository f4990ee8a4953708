// Differences for a person to read: changed lines with a little context, and `...` for the rest.
#pragma once

#include "report/line_diff.h"
#include "report/report.h"
#include "report/style.h"

void diff_view_lines(Page *page, const DiffLines *diff, size_t context);

// With the heading `@@ path @@`. A pipeline that was given as one long line outside any file is
// compared pass by pass, and then given whole, ready to be copied.
void diff_view_change(Page *page, const FileChange *change);
