#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

sigset_t drafts_begin(void) {
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN); // a limit on the size of files is then an error like a full disk
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

void drafts_end(const sigset_t *mask) { sigprocmask(SIG_SETMASK, mask, NULL); }

// Access lists are among them. Those that the user may not set are left out.
static void copy_attributes(Arena *arena, int file, const char *path) {
    if (listxattr(path, NULL, 0) <= 0)
        return;
    char *names = NEW_ARRAY(arena, char, XATTR_LIST_MAX),
         *value = NEW_ARRAY(arena, char, XATTR_SIZE_MAX);
    const ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        const ssize_t size = getxattr(path, names + at, value, XATTR_SIZE_MAX);
        if (size >= 0)
            fsetxattr(file, names + at, value, (size_t)size, 0);
    }
}

static bool take_over_rights(Arena *arena, int file, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        return fchmod(file, DEFFILEMODE & ~mask) == 0;
    }
    // Only root may give a file away. Anyone else becomes its owner, and keeps its group if in it.
    const bool is_owned = fchown(file, old.st_uid, old.st_gid) == 0 ||
                          fchown(file, (uid_t)-1, old.st_gid) == 0 || errno == EPERM ||
                          errno == EINVAL;
    if (!is_owned)
        return false;
    copy_attributes(arena, file, path);
    return fchmod(file, old.st_mode & ALLPERMS) == 0;
}

static bool write_all(int file, Str text) {
    for (size_t done = 0; done < text.length;) {
        const ssize_t written = write(file, text.data + done, text.length - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return fsync(file) == 0 || errno == EINVAL;
}

const char *draft_write(Arena *arena, FileDraft *draft, Str text) {
    const char *slash = strrchr(draft->path, '/');
    char *staged = text_format(arena, "%.*s.passlint-XXXXXX",
                               slash ? (int)(slash + 1 - draft->path) : 0, draft->path);
    const int file = mkostemp(staged, O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    draft->staged = staged;
    const bool is_written = take_over_rights(arena, file, draft->path) && write_all(file, text);
    const char *reason = is_written ? NULL : strerror(errno);
    return close(file) == 0 || reason ? reason : strerror(errno);
}

const char *draft_install(FileDraft *draft) {
    if (rename(draft->staged, draft->path) != 0)
        return strerror(errno);
    draft->staged = NULL;
    return NULL;
}

void draft_discard(FileDraft *draft) {
    if (draft->staged)
        unlink(draft->staged);
    draft->staged = NULL;
}
