// Builds a Codebase from what its files declare.
#pragma once

#include "readers/codebase/codebase.h"

// A TableGen `def` or `class` that is no pass, as far as dialects and ops need it.
typedef struct {
    const char *name;
    const char *parent;  // the first class that it derives from
    const char *string;  // the first argument of that class which is one string, or NULL
    const char *operand; // the first argument, if that is one name
    const char *prefix;  // what an argument puts before a name, as in `"acme." # name`
    bool is_pasted;      // a string is only a part of its argument
    bool is_class;
    const char *own_name; // its field `name`, or NULL
    const char *space;    // its field `cppNamespace`, or NULL
} Record;

// Files are read in any order, so names that lead to another file wait here until all are read.
typedef struct {
    Codebase *codebase;
    VEC(Record) records;
    Map op_classes; // from a pass to the C++ class of the op that it runs on
} Learning;

Learning learning_start(Arena *arena);

// The rows of readers/codebase/declarations.h. They must last as long as the arena.
void learning_add(Learning *learning, const char *path, Str rows);
const Codebase *learning_finish(Learning *learning);
