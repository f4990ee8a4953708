// The filter is a flat list of tests, each of which decides or falls through to the next. It is
// built by hand because libseccomp takes longer to compile one than a small check takes in all.
#include "exec/system_calls.h"

#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define THIS_ARCHITECTURE AUDIT_ARCH_X86_64
#define OLD_CALLS SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_dup2, SYS_time
#define OLD_WRITING_CALLS SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename
#define OLD_STARTING_CALLS SYS_fork, SYS_vfork, SYS_open, SYS_creat
#elif defined(__aarch64__)
#define THIS_ARCHITECTURE AUDIT_ARCH_AARCH64
#define OLD_CALLS
#define OLD_WRITING_CALLS
#define OLD_STARTING_CALLS
#endif

#ifdef THIS_ARCHITECTURE

enum { ALLOW = SECCOMP_RET_ALLOW, REFUSE = SECCOMP_RET_ERRNO | EPERM };

// clang-format off
static const uint32_t HARMLESS[] = {
    SYS_brk, SYS_munmap, SYS_mremap, SYS_madvise, SYS_futex, SYS_read, SYS_write, SYS_writev,
    SYS_pread64, SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_recvfrom, SYS_sendto,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_fstatfs, SYS_memfd_create, SYS_ftruncate,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_setitimer, SYS_times, SYS_getrusage, SYS_sysinfo, SYS_uname, SYS_getrandom,
    SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu,
    SYS_sched_yield, SYS_msync, SYS_sched_getaffinity, SYS_set_robust_list, SYS_rseq, SYS_membarrier,
    SYS_exit, SYS_exit_group, OLD_CALLS
};
// clang-format on

static const uint32_t WRITING[] = {SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_fsync,
                                   OLD_WRITING_CALLS};

typedef VEC(struct sock_filter) Filter;

static void add(Filter *filter, uint16_t code, uint32_t operand, uint8_t if_true,
                uint8_t if_false) {
    VEC_PUSH(arena_permanent(), filter, (struct sock_filter){code, if_true, if_false, operand});
}

static void load(Filter *filter, size_t offset) {
    add(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

static void decide(Filter *filter, uint32_t outcome) { add(filter, BPF_RET, outcome, 0, 0); }

static void allow_all(Filter *filter, const uint32_t *calls, size_t count) {
    for (size_t i = 0; i < count; i++)
        add(filter, BPF_JMP | BPF_JEQ, calls[i], (uint8_t)(count - 1 - i), i + 1 == count);
    decide(filter, ALLOW);
}

// Allows a call only if the bits of `mask` in one of its arguments have this value.
static void allow_if(Filter *filter, uint32_t call, size_t argument, uint32_t mask,
                     uint32_t value) {
    add(filter, BPF_JMP | BPF_JEQ, call, 0, 5);
    load(filter, offsetof(struct seccomp_data, args) + argument * sizeof(uint64_t));
    add(filter, BPF_ALU | BPF_AND, mask, 0, 0);
    add(filter, BPF_JMP | BPF_JEQ, value, 0, 1);
    decide(filter, ALLOW);
    load(filter, offsetof(struct seccomp_data, nr));
}

static void allow_opening(Filter *filter, Liberties liberties) {
    if (liberties.writes_files) {
        // Older kernels' Landlock misses a truncation that does not ask to write.
        allow_if(filter, SYS_openat, 2, O_TRUNC, 0);
        allow_if(filter, SYS_openat, 2, O_ACCMODE, O_WRONLY);
        allow_if(filter, SYS_openat, 2, O_ACCMODE, O_RDWR);
        allow_all(filter, WRITING, COUNT_OF(WRITING));
    } else {
        allow_if(filter, SYS_openat, 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
    }
}

// Threads, but no processes. Told that clone3 is not there, the C library uses clone.
static void allow_threads(Filter *filter) {
    allow_if(filter, SYS_clone, 0, CLONE_THREAD, CLONE_THREAD);
    add(filter, BPF_JMP | BPF_JEQ, SYS_clone3, 0, 1);
    decide(filter, SECCOMP_RET_ERRNO | ENOSYS);
}

static Filter filter_new(void) {
    Filter filter = {0};
    load(&filter, offsetof(struct seccomp_data, arch));
    add(&filter, BPF_JMP | BPF_JEQ, THIS_ARCHITECTURE, 1, 0);
    decide(&filter, REFUSE);
    load(&filter, offsetof(struct seccomp_data, nr));
    return filter;
}

static void install(const Filter *filter) {
    const struct sock_fprog program = {(unsigned short)filter->count, filter->items};
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

bool system_calls_can_be_restricted(void) {
    const uint32_t action = SECCOMP_RET_ERRNO;
    return syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0;
}

void system_calls_restrict(Liberties liberties) {
    Filter filter = filter_new();
    allow_all(&filter, HARMLESS, COUNT_OF(HARMLESS));
    allow_if(&filter, SYS_mmap, 2, liberties.runs_code ? 0 : PROT_EXEC, 0);
    allow_if(&filter, SYS_mprotect, 2, liberties.runs_code ? 0 : PROT_EXEC, 0);
    allow_opening(&filter, liberties);
    allow_threads(&filter);
    // These act only on the process itself.
    allow_if(&filter, SYS_tgkill, 0, UINT32_MAX, (uint32_t)getpid());
    allow_if(&filter, SYS_prlimit64, 0, UINT32_MAX, 0);
    allow_if(&filter, SYS_sched_setaffinity, 0, UINT32_MAX, 0);
    decide(&filter, REFUSE);
    install(&filter);
}

void system_calls_restrict_tool(void) {
    static const uint32_t REFUSED[] = {SYS_clone,   SYS_socket,   SYS_openat,
                                       SYS_openat2, SYS_truncate, OLD_STARTING_CALLS};
    Filter filter = filter_new();
    allow_opening(&filter, (Liberties){0});
    allow_threads(&filter);
    for (size_t i = 0; i < COUNT_OF(REFUSED) + COUNT_OF(WRITING); i++) {
        add(&filter, BPF_JMP | BPF_JEQ,
            i < COUNT_OF(REFUSED) ? REFUSED[i] : WRITING[i - COUNT_OF(REFUSED)], 0, 1);
        decide(&filter, REFUSE);
    }
    decide(&filter, ALLOW);
    install(&filter);
}

#else

bool system_calls_can_be_restricted(void) { return false; }

void system_calls_restrict(Liberties liberties) { (void)liberties; }

void system_calls_restrict_tool(void) {}

#endif
