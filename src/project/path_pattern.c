#include "project/path_pattern.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const char *after_name(const char *path) {
    path += strcspn(path, "/");
    return path + strspn(path, "/");
}

static bool name_matches(const char *pattern, const char *path) {
    char wanted[NAME_MAX + 1], name[NAME_MAX + 1];
    snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(pattern, "/"), pattern);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    return fnmatch(wanted, name, 0) == 0;
}

// Only the last `**` is ever tried again, so no pattern takes more than quadratic time.
static bool names_match(const char *pattern, const char *path, bool may_skip) {
    const char *retry_pattern = may_skip ? pattern : NULL, *retry_path = path;
    while (*pattern) {
        if (text_equal(pattern, "**") || text_starts_with(pattern, "**/")) {
            retry_pattern = pattern = after_name(pattern);
            retry_path = path;
        } else if (*path && name_matches(pattern, path)) {
            pattern = after_name(pattern);
            path = after_name(path);
        } else if (retry_pattern && *retry_path) {
            pattern = retry_pattern;
            path = retry_path = after_name(retry_path);
        } else {
            return false;
        }
    }
    return true;
}

bool path_pattern_matches(const char *pattern, const char *path) {
    if (!*pattern || text_equal(path, ".") || text_equal(path, "..") ||
        text_starts_with(path, "../"))
        return false;
    const bool is_rooted = *after_name(pattern);
    pattern += text_starts_with(pattern, "./");
    return names_match(pattern + strspn(pattern, "/"), path, !is_rooted);
}
