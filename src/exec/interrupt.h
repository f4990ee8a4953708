// What happens when passlint is told to stop: by Ctrl-C, a closed pipe, `kill` or a hang-up. The
// first process ends its workers, removes the scratch folder, and then dies of that signal.
#pragma once

#include <sys/types.h>

// As fork. The child is a worker: it dies with its parent, and Ctrl-C is not for it.
pid_t interrupt_fork(void);

// Kills a child of `interrupt_fork`, and gives its wait status.
int interrupt_reap(pid_t child);

// A worker has ended in the middle of a task, so workers of its own may be dying. The first process
// then waits for them before it exits.
void interrupt_expect_orphans(void);
