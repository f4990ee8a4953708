// A filter on system calls cannot see paths, so alone it forbids every write. Where the kernel has
// Landlock, that holds a program's writes to its scratch folder and the filter lets them through.
#include "exec/confine.h"

#include "base/text.h"
#include "exec/scratch.h"
#include "exec/system_calls.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FILE_BYTES = 1 << 30 };

// libomp registers itself in /dev/shm, aborts if it cannot, and leaves the file behind when the
// program crashes. The binary exports this, so that the library gets private memory instead.
int shm_open(const char *name, int oflag, mode_t mode) {
    (void)oflag, (void)mode;
    return memfd_create(name, MFD_CLOEXEC);
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

bool confine_has_landlock(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

static bool write_only_here(void) {
    const struct landlock_ruleset_attr handled = {
        .handled_access_fs = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                             LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                             LANDLOCK_ACCESS_FS_REMOVE_DIR};
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return false;
    const struct landlock_path_beneath_attr here = {handled.handled_access_fs,
                                                    open(".", O_PATH | O_CLOEXEC)};
    const bool is_held =
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &here, 0) == 0 &&
        syscall(SYS_landlock_restrict_self, rules, 0) == 0;
    close(here.parent_fd);
    close(rules);
    return is_held;
}

static bool enter_scratch(void) {
    const char *folder = scratch_folder(text_format(arena_permanent(), "run-%d", (int)getpid()));
    return folder && chdir(folder) == 0;
}

void confine(Confinement confinement, size_t memory_bytes) {
    lower_limit(RLIMIT_CORE, 0);
#ifdef __SANITIZE_ADDRESS__
    memory_bytes = 0; // the sanitizer's shadow memory counts as data
#endif
    if (memory_bytes)
        lower_limit(RLIMIT_DATA, memory_bytes);
    if (confinement == CONFINE_NOTHING)
        return;
    const bool is_program = confinement == CONFINE_PROGRAM;
    lower_limit(RLIMIT_FSIZE, MOST_FILE_BYTES);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    system_calls_restrict(
        (Liberties){.runs_code = is_program,
                    .writes_files = is_program && enter_scratch() && write_only_here()});
}
