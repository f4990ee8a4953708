#include "exec/interrupt.h"

#include "base/arena.h"
#include "exec/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_CHILDREN = 1024, MOST_WAITS = 500 };

static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGSYS, SIGALRM, SIGPROF};

static volatile pid_t children[MOST_CHILDREN];
static pid_t first_process;
static bool expects_orphans;

// Nothing may still write to the scratch folder when that is removed. The workers' own workers die
// with them, and become ours to wait for.
static void end_workers(void) {
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        if (children[i])
            kill(children[i], SIGKILL);
    const struct timespec moment = {.tv_nsec = 2000000};
    pid_t ended;
    for (int waits = 0; waits < MOST_WAITS && (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (!ended && ++waits)
            nanosleep(&moment, NULL);
}

static void stop(int number) {
    end_workers();
    scratch_remove();
    signal(number, SIG_DFL);
    raise(number);
}

// Not at every exit: a child inherited from the shell would hold each run for the whole wait.
static void await_orphans(void) {
    if (expects_orphans && getpid() == first_process)
        end_workers();
}

void interrupt_expect_orphans(void) { expects_orphans = true; }

// A signal that is ignored, or that the command handles itself, stays so.
static void watch_once(void) {
    if (first_process)
        return;
    first_process = getpid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    scratch_reserve();
    atexit(await_orphans);    // the later handler runs first, so the folder is removed after this
    signal(SIGCHLD, SIG_DFL); // if it were ignored, no worker's end could be read
    struct sigaction action = {.sa_handler = stop}, present;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++)
        if (sigaction(STOPS[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(STOPS[i], &action, NULL);
}

// NULL if it is no child. A free slot holds 0.
static volatile pid_t *slot_of(pid_t child) {
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        if (children[i] == child)
            return &children[i];
    return NULL;
}

static void replace_child(pid_t old, pid_t new) {
    volatile pid_t *slot = slot_of(old);
    if (slot)
        *slot = new;
}

static void become_worker(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(0);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++)
        signal(STOPS[i], STOPS[i] == SIGINT ? SIG_IGN : SIG_DFL);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        signal(FAULTS[i], SIG_DFL);
}

pid_t interrupt_fork(void) {
    watch_once();
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const pid_t parent = getpid(), child = fork();
    if (child > 0)
        replace_child(0, child);
    if (child == 0) {
        become_worker(parent);
        sigemptyset(&before);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return child;
}

// The explainer lives long, and would gather zombies. A worker's end is left for its own wait.
static void bury_orphans(void) {
    if (getpid() != first_process)
        return;
    siginfo_t ended = {0};
    while (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid &&
           !slot_of(ended.si_pid))
        waitpid(ended.si_pid, NULL, 0);
}

int interrupt_reap(pid_t child) {
    int status = 0;
    kill(child, SIGKILL);
    replace_child(child, 0);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    bury_orphans();
    return status;
}
