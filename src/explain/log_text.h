// A log as the tool wrote it, without what terminals and CI systems have added.
#pragma once

#include "base/source.h"

// Each line keeps its number, so a place in the result is easy to find in the original.
const Source *log_cleaned(Arena *arena, const Source *log);

// The MLIR release that the log's paths and libraries show, or 0.
int log_release(const Source *log);
