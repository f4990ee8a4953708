#include "readers/files/paths.h"

#include "base/allowed.h"
#include "base/source.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_folder(Arena *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    return str_copy(arena, (Str){path, length > 1 ? length - 1 : length});
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

char *path_join(Arena *arena, const char *folder, const char *path) {
    while (text_starts_with(path, "./") && path[2] && path[2] != '/')
        path += 2;
    if (*path == '/' || !*folder || text_equal(folder, ".") || text_equal(folder, "./"))
        return text_copy(arena, path);
    return text_format(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", path);
}

const char *path_identity(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? text_copy(arena, resolved) : path;
}

const char *path_repository(Arena *arena, const char *folder) {
    for (size_t left = strlen(path_identity(arena, *folder ? folder : ".")); left > 1;) {
        if (access(path_join(arena, folder, ".git"), F_OK) == 0)
            return folder;
        const bool can_drop = *path_name(folder) && *path_name(folder) != '.';
        folder = can_drop ? path_folder(arena, folder) : path_join(arena, folder, "..");
        const size_t length = strlen(path_identity(arena, *folder ? folder : "."));
        left = length < left ? length : 0;
    }
    return NULL;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? S_ISREG(status.st_mode) : source_is_substituted(path);
}

bool path_is_loop(const char *path) { return access(path, F_OK) != 0 && errno == ELOOP; }

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_on_disk(const char *path) { return *path != '<'; }

const char *path_of_own_file(Arena *arena, const char *variable, const char *in_home,
                             const char *name) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/')
        return text_format(arena, "%s/passlint/%s", folder, name);
    return home && *home == '/' ? text_format(arena, "%s/%s/passlint/%s", home, in_home, name)
                                : NULL;
}

void path_make_own_folders(Arena *arena, const char *path) {
    char *copy = text_copy(arena, path);
    for (char *slash = copy; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(copy, S_IRWXU);
        *slash = '/';
    }
}

const char *path_make_folder(Arena *arena, const char *folder) {
    const char *problem = *folder ? refusal_to_write(arena, folder) : NULL;
    if (problem || !*folder || path_is_folder(folder))
        return problem;
    problem = path_make_folder(arena, path_folder(arena, folder));
    return problem || mkdir(folder, 0777) == 0 || path_is_folder(folder) ? problem
                                                                         : strerror(errno);
}
