// A seccomp filter that lets through only the system calls that computing and printing need.
#pragma once

#include <stdbool.h>

typedef struct {
    bool runs_code;    // it may make memory executable, and so load libraries and JIT
    bool writes_files; // only where something else holds it to a folder
} Liberties;

bool system_calls_can_be_restricted(void);

// Any other call then fails with EPERM. Does nothing on a kernel or a processor that has no filter.
void system_calls_restrict(Liberties liberties);

// For the user's own tool, which may need any other call: it writes no file, starts no process and
// opens no socket.
void system_calls_restrict_tool(void);
