// File names, handled as text.
#pragma once

#include "base/text.h"

// All before the last slash, or "" when there is none.
char *path_folder(Arena *arena, const char *path);

// All after the last slash.
const char *path_name(const char *path);

// In either case: "a.MLIR" has ".mlir".
bool path_has_extension(const char *path, const char *extension);

// An absolute `path` is kept. A leading "./" is dropped.
char *path_join(Arena *arena, const char *folder, const char *path);

// The same for each name of one file, where it exists.
const char *path_identity(Arena *arena, const char *path);

// The top of the git repository that a folder lies in, as a path from the same place; or NULL.
const char *path_repository(Arena *arena, const char *folder);

// They follow links. A text that stands in for a file is one.
bool path_is_file(const char *path);
bool path_is_loop(const char *path); // of symbolic links
bool path_is_folder(const char *path);

// False for names such as "<stdin>" and "<command line>".
bool path_is_on_disk(const char *path);

// A file of passlint's own, below the folder in an XDG variable, or else below that one in the home
// folder. NULL where there is no home.
const char *path_of_own_file(Arena *arena, const char *variable, const char *in_home,
                             const char *name);

// Makes the folders above such a file, for this user alone.
void path_make_own_folders(Arena *arena, const char *path);

// Makes it, and those above it. Gives NULL, or why it cannot.
const char *path_make_folder(Arena *arena, const char *folder);
