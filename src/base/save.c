#include "base/save.h"

#include "base/draft.h"
#include "base/source.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static const char *write_through(const char *path, Str text) {
    FILE *file = fopen(path, "we");
    const bool is_written = file && fwrite(text.data, 1, text.length, file) == text.length;
    return file && fclose(file) == 0 && is_written ? NULL : strerror(errno);
}

bool save_would_print(const char *path, FILE *stream) {
    struct stat named, open;
    return stat(path, &named) == 0 && fstat(fileno(stream), &open) == 0 &&
           named.st_dev == open.st_dev && named.st_ino == open.st_ino;
}

static const char *print_to(FILE *stream, Str text) {
    const bool is_written = fwrite(text.data, 1, text.length, stream) == text.length;
    return is_written && fflush(stream) == 0 ? NULL : strerror(errno);
}

// What the last link names need not exist yet.
static const char *past_links(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length;
    for (size_t i = 0; i < MOST_LINKS && (length = readlink(path, target, sizeof target)) > 0;
         i++) {
        const char *slash = *target == '/' ? NULL : strrchr(path, '/');
        path = text_format(arena, "%.*s%.*s", slash ? (int)(slash + 1 - path) : 0, path,
                           (int)length, target);
    }
    return path;
}

static const char *replace(Arena *arena, const char *path, Str text) {
    FileDraft draft = {.path = past_links(arena, path)};
    const sigset_t mask = drafts_begin();
    const char *reason = draft_write(arena, &draft, text);
    reason = reason ? reason : draft_install(&draft);
    draft_discard(&draft);
    drafts_end(&mask);
    return reason;
}

const char *save_file(Arena *arena, const char *path, Str text) {
    if (access(path, W_OK) != 0)
        return errno == ENOENT ? replace(arena, path, text) : source_failure(errno);
    if (save_would_print(path, stdout))
        return print_to(stdout, text);
    if (save_would_print(path, stderr))
        return print_to(stderr, text);
    struct stat old;
    return stat(path, &old) == 0 && !S_ISREG(old.st_mode) ? write_through(path, text)
                                                          : replace(arena, path, text);
}
