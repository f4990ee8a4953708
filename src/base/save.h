// Writes one file whole or not at all, whatever signal or full disk comes between.
#pragma once

#include "base/text.h"

// Gives NULL, or why it could not. A link is followed, and a device or a pipe is written to.
const char *save_file(Arena *arena, const char *path, Str text);
