// How a finding is known outside this run: by a path that is the same on every machine, and by
// words that stay the same when lines move.
#pragma once

#include "base/diagnostic.h"

// False for the command line and standard input.
bool identity_is_file(const Source *source);

// The path from the root, with `..` where it must. Both may be relative to the working folder.
// Links are not followed.
const char *identity_path_from(Arena *arena, const char *root, const char *path);

// The path from the top of the git work tree, or else from the working folder.
const char *identity_path(Arena *arena, const Source *source);

// Where a service that annotates files should put the finding: its own place if that is in a file,
// or else the first related place that is.
Span identity_home(const Diagnostic *diagnostic);

// The line that the span starts on, without its spacing and the numbers of its SSA values.
// Of a very long line, only the start of the span.
const char *identity_code(Arena *arena, Span span);

// For each finding, 32 hex digits that no other one has.
Texts identity_fingerprints(Arena *arena, const Diagnostics *diagnostics);
