#include "base/progress.h"

#include "base/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static const double QUIET_SECONDS = 1;

int progress_terminal(void) {
    return isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb") ? STDERR_FILENO : 0;
}

Progress progress_start(int terminal) { return (Progress){terminal, clock_seconds(), false}; }

// Several processes may share the terminal, so the line goes out in one write.
void progress_show(Progress *progress, const char *format, ...) {
    if (!progress->terminal || clock_seconds() - progress->started < QUIET_SECONDS)
        return;
    char line[80];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    dprintf(progress->terminal, CLEAR_LINE "%s\r", line);
    progress->is_shown = true;
}

void progress_clear(Progress *progress) {
    if (progress->is_shown)
        dprintf(progress->terminal, CLEAR_LINE);
    progress->is_shown = false;
}
