// What a worker may not do. docs/trust.md says it for users.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    CONFINE_NOTHING,
    CONFINE_PASSES,  // it writes no file, starts nothing, opens no socket and makes no code
    CONFINE_PROGRAM, // the same, but it may run code, and write in a scratch folder, where it
                     // starts
} Confinement;

// Without it, a program can write no file at all.
bool confine_has_landlock(void);

// For a process that has just been forked. It cannot be undone. Each part that the kernel lacks is
// left out. `memory_bytes` is 0 for no limit.
void confine(Confinement confinement, size_t memory_bytes);
