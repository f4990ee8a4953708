#include "base/save.h"

#include "base/draft.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *write_through(const char *path, Str text) {
    FILE *file = fopen(path, "we");
    const bool is_written = file && fwrite(text.data, 1, text.length, file) == text.length;
    return file && fclose(file) == 0 && is_written ? NULL : strerror(errno);
}

const char *save_file(Arena *arena, const char *path, Str text) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return write_through(path, text);
    char *real = realpath(path, NULL);
    FileDraft draft = {.path = real ? real : path};
    const sigset_t mask = drafts_begin();
    const char *reason = draft_write(arena, &draft, text);
    reason = reason ? reason : draft_install(&draft);
    draft_discard(&draft);
    drafts_end(&mask);
    free(real);
    return reason;
}
