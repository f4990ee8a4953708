// Builds a Codebase file by file. It holds what the readers of TableGen and of C++ share.
#pragma once

#include "readers/code/tokens.h"
#include "readers/codebase/codebase.h"

// How far a reader looks for the end of a declaration's head, which bounds its time on bad text.
enum { LEARNING_MOST_TOKENS = 400 };

// A TableGen `def` or `class`, as far as passes, dialects and ops need it.
typedef struct {
    const char *name;
    const char *parent;  // the first class that it derives from
    Texts strings;       // the arguments of that class which are one string, in their order
    const char *operand; // the first argument, if that is one name
    bool is_pasted;      // one of them is only a part of its argument
    const char *prefix;  // what such an argument puts before a name, as in `"acme." # name`
    bool is_class;
    Map fields; // from the name in a `let` to its string
    OptionInfos options;
    bool has_more_options; // than those that its `let options` spells out
} TableGenRecord;

// Files are read in any order, so names that lead to another file wait here until all are read.
typedef struct {
    Codebase *codebase;
    VEC(TableGenRecord *) records;
    Map op_classes; // from a pass to the C++ class of the op that it runs on
} Learning;

Learning learning_start(Arena *arena);

// `scratch` lasts for one file.
void learning_read(Learning *learning, Arena *scratch, const Source *source);
const Codebase *learning_finish(Learning *learning);

void tablegen_read(Learning *learning, Arena *scratch, const Source *source);
void tablegen_finish(Learning *learning);
void registrations_read(Learning *learning, Arena *scratch, const Source *source);

PassInfo *learning_new_pass(Arena *arena, const char *name, Span span);

// `op_class` is the C++ class of the op that it runs on, or NULL.
PassInfo *learning_add_pass(Learning *learning, const char *name, const char *op_class, Span span);

// Enters a name, or "" if the key already stands for another.
void learning_add_name(Map *names, const char *key, const char *name);

// A function or a class that makes passes. A factory makes one whose name is known.
void learning_add_builder(Codebase *codebase, const char *function, Span span);
void learning_add_factory(Codebase *codebase, const char *function, const char *pass, Span span);

// Each name of the `a::b` that the text starts with. It may be NULL.
void learning_add_namespaces(Codebase *codebase, const char *path);

// Adjacent string literals as one text, or NULL if there is none at `*at`. Moves past them.
const char *learning_string(Arena *arena, const Token **at);
