// The request, the input and the output pass through files in memory, so nothing can block. The
// socket only says when to start, and how it ended.
#include "exec/launcher.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "exec/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

// In the launcher, these are also the descriptors.
enum { INPUT, OUTPUT, ERRORS, REQUEST, CONTROL, FILES };
enum { CANNOT_START = 127, MOST_OUTPUT_BYTES = 1 << 30 };

static Launchable chosen;
static pid_t owner, launcher; // a fork inherits them, and must not use them
static int files[FILES];
static volatile sig_atomic_t running, is_late;

static Str read_file(Arena *arena, int file) {
    const off_t size = lseek(file, 0, SEEK_END);
    char *text = arena_alloc(arena, size > 0 ? (size_t)size + 1 : 1, 1);
    const ssize_t got = size > 0 ? pread(file, text, (size_t)size, 0) : 0;
    return (Str){text, got > 0 ? (size_t)got : 0};
}

static bool write_file(int file, Str text) {
    return ftruncate(file, 0) == 0 && lseek(file, 0, SEEK_SET) == 0 &&
           write(file, text.data, text.length) == (ssize_t)text.length &&
           lseek(file, 0, SEEK_SET) == 0;
}

// Words end with NUL, and a list with an empty word.
static char **take_words(const char **request, const char *first) {
    Texts words = {0};
    if (first)
        VEC_PUSH(arena_permanent(), &words, first);
    for (; **request; *request += strlen(*request) + 1)
        VEC_PUSH(arena_permanent(), &words, *request);
    ++*request;
    VEC_PUSH(arena_permanent(), &words, NULL);
    return (char **)words.items;
}

static void put_words(Buffer *request, const char *const *words) {
    for (; *words; words++)
        if (**words)
            buffer_add_str(request, (Str){*words, strlen(*words) + 1});
    buffer_add_char(request, '\0');
}

static _Noreturn void become_program(void) {
    const char *request = read_file(arena_permanent(), REQUEST).data;
    char **arguments = take_words(&request, chosen.path);
    char **variables = take_words(&request, NULL);
    closefrom(REQUEST);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT_BYTES, MOST_OUTPUT_BYTES});
    if (chosen.is_confined) {
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        system_calls_restrict_tool();
    }
    execve(chosen.path, arguments, variables);
    dprintf(ERRORS, "%s\n", strerror(errno));
    _exit(CANNOT_START);
}

// The whole group goes, since a wrapper's children would outlive it.
static void end_program(int number) {
    if (running)
        kill(-running, SIGKILL);
    if (number != SIGALRM)
        _exit(0);
    is_late = true;
}

static WorkerReport run_program(void) {
    is_late = false;
    const pid_t child = fork();
    if (child == 0)
        become_program();
    if (child < 0)
        return (WorkerReport){WORKER_EXITED, .code = CANNOT_START};
    setpgid(child, child);
    running = child;
    clock_set_timer(ITIMER_REAL, limits_in_force().seconds);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    clock_set_timer(ITIMER_REAL, 0);
    running = 0;
    if (!WIFSIGNALED(status))
        return (WorkerReport){WORKER_EXITED, .code = WEXITSTATUS(status)};
    const WorkerEnd end = WTERMSIG(status) == SIGXFSZ ? WORKER_FLOODED : WORKER_CRASHED;
    return (WorkerReport){is_late ? WORKER_TIMED_OUT : end, .code = WTERMSIG(status)};
}

static _Noreturn void serve(void) {
    static const int ENDINGS[] = {SIGALRM, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        signal(ENDINGS[i], end_program);
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (int i = 0; i < FILES; i++)
        files[i] = fcntl(files[i], F_DUPFD, FILES);
    for (int i = 0; i < FILES; i++)
        dup2(files[i], i);
    closefrom(FILES);
    for (char byte; recv(CONTROL, &byte, 1, 0) == 1;) {
        const WorkerReport report = run_program();
        send(CONTROL, &report, sizeof report, MSG_NOSIGNAL);
    }
    _exit(0);
}

void launcher_choose(Launchable program) {
    launcher_stop();
    chosen = program;
}

void launcher_start(void) {
    int ends[2];
    if (!chosen.path || owner == getpid() ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    for (int i = 0; i < CONTROL; i++)
        files[i] = memfd_create("passlint", MFD_CLOEXEC);
    launcher = fork();
    files[CONTROL] = ends[launcher == 0];
    if (launcher == 0)
        serve();
    close(ends[1]);
    owner = getpid();
}

void launcher_stop(void) {
    if (owner != getpid())
        return;
    for (int i = 0; i < FILES; i++)
        close(files[i]);
    if (launcher > 0)
        waitpid(launcher, NULL, 0);
    owner = 0;
}

static WorkerReport ask(Arena *arena, const char *const *arguments, Str input) {
    Buffer request = {.arena = arena};
    put_words(&request, arguments);
    put_words(&request, (const char *const *)environ);
    const Str contents[] = {input, str_of(""), str_of(""), {request.data, request.length}};
    bool is_sent = owner == getpid();
    for (int i = 0; i < CONTROL; i++)
        is_sent = is_sent && write_file(files[i], contents[i]);
    WorkerReport report;
    ssize_t got = 0;
    if (is_sent && send(files[CONTROL], "", 1, MSG_NOSIGNAL) == 1)
        while ((got = recv(files[CONTROL], &report, sizeof report, 0)) < 0 && errno == EINTR) {
        }
    if (got != sizeof report)
        return (WorkerReport){WORKER_EXITED, CANNOT_START, str_of(""),
                              str_of("no process is free")};
    report.out = read_file(arena, files[OUTPUT]);
    report.err = read_file(arena, files[ERRORS]);
    return report;
}

WorkerReport launcher_run(Arena *arena, const char *const *arguments, Str input) {
    const bool has_launcher = owner == getpid();
    launcher_start();
    const WorkerReport report = ask(arena, arguments, input);
    if (!has_launcher)
        launcher_stop();
    return report;
}
