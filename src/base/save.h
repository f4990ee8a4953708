// Writes one file whole or not at all, whatever signal or full disk comes between.
#pragma once

#include "base/text.h"

#include <stdio.h>

// Gives NULL, or why it could not. A link is followed. A device, a pipe, and a file that standard
// output or error goes to are written to and not replaced.
const char *save_file(Arena *arena, const char *path, Str text);

// Whether the stream goes to that file.
bool save_would_print(const char *path, FILE *stream);
