// What each file of a project declares, kept between runs so that a hook reads only what has
// changed.
//
// It lies in the user's cache folder, which no checkout and no worker can write. It never changes a
// result: whatever is missing, stale or damaged is read again, and a failure to save is no error.
#pragma once

#include "base/buffer.h"
#include "base/map.h"

typedef struct {
    Arena *arena;
    const char *path; // NULL if nothing is kept
    Map old;          // from the stamp of a file to its rows
    Buffer fresh;     // the entries of this run
    size_t hits;
    size_t misses;       // of files that can be kept
    size_t source_bytes; // of all files that were asked for
} Cache;

// That of the project with this absolute folder.
Cache cache_open(Arena *arena, const char *folder);

// The rows of readers/codebase/declarations.h, in the cache's arena. None if it cannot be read.
Str cache_declarations(Cache *cache, const char *path);

// Saves the files that were asked for, if they are not those that it held.
void cache_close(Cache *cache);
