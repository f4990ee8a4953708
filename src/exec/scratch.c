#include "exec/scratch.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 64 };

static const char *root;
static pid_t owner;

void scratch_reserve(void) {
    if (root)
        return;
    uint64_t random = 0;
    owner = getpid();
    if (getrandom(&random, sizeof random, 0) != sizeof random)
        random = (uint64_t)owner;
    const char *parent = getenv("TMPDIR");
    if (!parent || parent[0] != '/' || access(parent, W_OK | X_OK) != 0)
        parent = "/tmp";
    root = text_format(arena_permanent(), "%s/passlint-%016" PRIx64, parent, random);
    atexit(scratch_remove);
}

static bool make_own_folder(const char *path) {
    struct stat status;
    if (mkdir(path, S_IRWXU) == 0)
        return true;
    return errno == EEXIST && lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid();
}

const char *scratch_path(const char *name) {
    scratch_reserve();
    return text_format(arena_permanent(), "%s/%s", root, name);
}

const char *scratch_folder(const char *name) {
    char *path = text_copy(arena_permanent(), scratch_path(name));
    for (char *slash = path + strlen(root); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!make_own_folder(path))
            return NULL;
        *slash = '/';
    }
    return make_own_folder(path) ? path : NULL;
}

// It uses system calls alone, and follows no link.
static void remove_tree(int parent, const char *name, int depth) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT || depth > MOST_DEPTH)
        return;
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    alignas(struct dirent64) char block[2048];
    for (ssize_t got; (got = getdents64(folder, block, sizeof block)) > 0;) {
        for (const char *at = block; at < block + got;) {
            const struct dirent64 *entry = (const void *)at;
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
                remove_tree(folder, entry->d_name, depth + 1);
            at += entry->d_reclen;
        }
    }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void scratch_remove(void) {
    if (root && getpid() == owner)
        remove_tree(AT_FDCWD, root, 0);
}
