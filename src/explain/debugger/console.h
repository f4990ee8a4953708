// Reads lines from a terminal with libedit: editing, history and completion.
#pragma once

#include "base/text.h"

// The words that can stand for the last one of the text, one on each line.
typedef const char *Completer(const char *text);

void console_open(Completer *completer);

// Without its line end, and valid until the next call. NULL at the end of the input. Ctrl-C drops
// the line and asks again.
const char *console_read(const char *prompt);

void console_close(void);
