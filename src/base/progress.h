// A line on the terminal that rewrites itself, once the work has taken a while.
#pragma once

#include "base/text.h"

typedef struct {
    int terminal; // a descriptor, or 0 to show nothing
    double started;
    bool is_shown;
} Progress;

// Standard error, if a line can be rewritten there; else 0.
int progress_terminal(void);

Progress progress_start(int terminal);
void progress_show(Progress *progress, const char *format, ...) PRINTF(2, 3);
void progress_clear(Progress *progress);
