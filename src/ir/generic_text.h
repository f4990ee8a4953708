// The lexical side of MLIR's generic form, as a tool prints it. Nothing here knows a dialect.
#pragma once

#include "base/map.h"
#include "base/source.h"

// The first byte outside strings and brackets that is one of `stops`, closes an outer bracket,
// or starts " loc(".
const char *generic_scan(const char *at, const char *stops);

// From each `#name` and `!name` that the text defines to the Str that it stands for.
Map generic_aliases(Arena *arena, const char *text);

// The text without aliases, up to a limit on its length.
const char *generic_expand(Arena *arena, const Map *aliases, Str text);

// The first file position in a location, and the first name before it.
typedef struct {
    Str name; // `data` is NULL for none
    Position position;
} GenericPlace;

GenericPlace generic_place(const Map *aliases, Str location);
