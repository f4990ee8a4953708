// `explain -i`.
#pragma once

#include "lint/lint.h"

typedef enum { ENDING_SOUND, ENDING_FAULTY, ENDING_TROUBLE } Ending;

// Takes commands from standard input until it ends. The ending is that of the last version. It is
// trouble if the output cannot be written, or if a command that came from a pipe was not done.
Ending debugger_run(const Settings *settings, const Pair *pair);
