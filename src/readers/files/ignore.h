// Patterns in the syntax of .gitignore.
#pragma once

#include "base/text.h"

// Whether a whole path matches. `*`, `?` and `[a-z]` stay within one name, and `**/` is any
// folders.
bool glob_matches(const char *pattern, const char *path);

// Whether a line of a .gitignore, without its `!`, matches a path relative to that file's folder.
bool ignore_matches(const char *pattern, const char *path, bool is_folder);

// The rules that hold in a folder, innermost first.
typedef struct Ignores {
    const struct Ignores *outer;
    Texts lines;
    size_t folder_length; // of the absolute path of their folder, with its slash
} Ignores;

// Adds those of a folder, given by its absolute path.
const Ignores *ignores_enter(Arena *arena, const Ignores *outer, const char *folder);

// Those of the folders above one, up to the top of its repository.
const Ignores *ignores_above(Arena *arena, const char *folder);

bool ignores_hide(const Ignores *ignores, const char *absolute_path, bool is_folder);
