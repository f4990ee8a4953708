// Starts the user's tool, with no shell.
//
// A worker cannot start a program. So before it is confined it forks a launcher, which starts that
// one program for it and does nothing else.
#pragma once

#include "exec/worker.h"

typedef struct {
    const char *path;
    bool is_confined; // it writes no file, starts no process and opens no socket
} Launchable;

// Names the program. Call it before any worker is forked.
void launcher_choose(Launchable program);

// Forks this process's launcher, if a program was chosen. One that is not confined needs none.
void launcher_start(void);

// After this, a confined process can never start the program again.
void launcher_stop(void);

// Runs it with these arguments, which end with NULL, and this process's environment. It ends with
// WORKER_EXITED when all goes well. The status is 127 when it cannot be started.
WorkerReport launcher_run(Arena *arena, const char *const *arguments, Str input);
