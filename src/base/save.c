#include "base/save.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_file(const char *path, const char *mode, Str text) {
    FILE *file = fopen(path, mode);
    const bool is_written = file && fwrite(text.data, 1, text.length, file) == text.length;
    return file && fclose(file) == 0 && is_written;
}

static const char *replace(Arena *arena, const char *path, Str text, const struct stat *old) {
    const char *draft = text_format(arena, "%s.%d", path, (int)getpid());
    for (struct stat taken; lstat(draft, &taken) == 0;) // a file of that name is not ours to delete
        draft = text_format(arena, "%s~", draft);
    if (write_file(draft, "wxe", text) && (!old || chmod(draft, old->st_mode) == 0) &&
        rename(draft, path) == 0)
        return NULL;
    const char *reason = strerror(errno);
    unlink(draft);
    return reason;
}

const char *save_file(Arena *arena, const char *path, Str text) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_file(path, "we", text) ? NULL : strerror(errno);
    char *real = exists ? realpath(path, NULL) : NULL;
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN); // a limit on the size of files is then an error like a full disk
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *reason = replace(arena, real ? real : path, text, exists ? &old : NULL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(real);
    return reason;
}
