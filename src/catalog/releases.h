// Sets of MLIR releases, as the catalog's files write them: "14-17,19".
#pragma once

#include "base/text.h"

#include <stdint.h>

enum { RELEASE_OLDEST = 14, RELEASE_LINKED = 22 };

// Bit N stands for MLIR N.
typedef uint64_t Releases;

// NULL gives the empty set.
Releases releases_parse(const char *text);

// The set with the release that no package has, where it has both of that release's neighbours.
Releases releases_bridged(Releases releases);

// The release that no package has, which is known from curated data alone.
int release_unpackaged(void);

bool releases_have(Releases releases, int release);

// Both give 0 for the empty set.
int releases_first(Releases releases);
int releases_last(Releases releases);

// "14 to 17", "22", "14 to 15, 19".
const char *releases_describe(Arena *arena, Releases releases);
