// The handler has a stack of its own, because the fault may be that the program's is used up.
#include "exec/crash.h"

#include "base/arena.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HANDLER_STACK = 64 << 10, NULL_PAGE = 4096, LOW_MEMORY = 1 << 20 };

// One large alloca can jump far past the end of the stack. Nothing is mapped this close below it.
static const uintptr_t STACK_MARGIN = 96 << 20;

static Crash *watched;
static uintptr_t stack_top, stack_size;

// MLIR's ops and most programs use what malloc gives without looking at it.
static void end_if_starved(int number, const siginfo_t *info) {
    static const char WORDS[] = "error: out of memory\n";
    if (number != SIGSEGV || errno != ENOMEM || (uintptr_t)info->si_addr >= LOW_MEMORY)
        return;
    fflush_unlocked(stdout);
    _exit(write(STDERR_FILENO, WORDS, sizeof WORDS - 1) > 0 ? 1 : 2);
}

static void on_early_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    end_if_starved(number, info);
    raise(number);
}

void crash_watch_memory(void) {
    const struct sigaction action = {.sa_sigaction = on_early_fault,
                                     .sa_flags = SA_SIGINFO | SA_RESETHAND | SA_NODEFER};
    sigaction(SIGSEGV, &action, NULL);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    end_if_starved(number, info);
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (number == SIGSEGV && info->si_code != SI_KERNEL) {
        watched->is_null_access = address < NULL_PAGE;
        watched->is_stack_overflow = address < stack_top && stack_top - address > stack_size / 2 &&
                                     stack_top - address < stack_size + STACK_MARGIN;
    }
    fflush_unlocked(stdout);
    raise(number);
}

void crash_watch(Crash *crash) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    struct rlimit limit;
    watched = crash;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_size = getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : 0;
    const stack_t stack = {.ss_sp = NEW_ARRAY(arena_permanent(), char, HANDLER_STACK),
                           .ss_size = HANDLER_STACK};
    sigaltstack(&stack, NULL);
    const struct sigaction action = {
        .sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        struct sigaction present;
        if (sigaction(FAULTS[i], NULL, &present) == 0 &&
            (present.sa_handler == SIG_DFL || present.sa_sigaction == on_early_fault))
            sigaction(FAULTS[i], &action, NULL);
    }
}
