// Patterns for paths, which work as those of .gitignore do.
//
// `*` and `?` stay within one name, and `**` crosses folders. A pattern with a slash before its end
// starts at the root; any other matches at every depth. Matching a folder matches all that is in
// it.
#pragma once

#include "base/text.h"

// The path is relative to the root, and has no `.` in it. One outside the root matches nothing.
bool path_pattern_matches(const char *pattern, const char *path);
