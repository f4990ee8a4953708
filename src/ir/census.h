// The census: which kinds of op are where, how many, and where they came from.
//
// It owns its strings, so it can leave the worker and the context that it was taken in.
#pragma once

#include "base/map.h"
#include "ir/module.h"
#include "ir/traits.h"
#include "pipeline/target.h"

enum { FROM_INPUT = -1 };

// Whether an op belongs to code that launches kernels, and whether that is on its way to LLVM.
typedef enum { LAUNCHER_NONE, LAUNCHER_AS_WRITTEN, LAUNCHER_IN_LLVM } LauncherState;

typedef struct {
    const char *name;
    Traits traits;
    Place place;
    const char *function; // the enclosing func.func, llvm.func, gpu.func and the like, or NULL
    const char *parent;   // the innermost op below that function that holds it, or NULL
    bool is_in_launch;    // in the body of a gpu.launch, so a kernel that is not outlined yet
    bool is_in_spirv;     // in a spirv.module, or that op itself
    LauncherState launcher;
} OpKind;

// One link in the life of an op, from the latest rewrite back to the input.
typedef struct Origin {
    const char *name; // of the op
    int step;         // the step that created it, or FROM_INPUT
    const struct Origin *from;
} Origin;

typedef struct {
    OpKind kind;
    const Origin *origin;
    size_t count;
    Span span;      // where the first of them comes from; may be no place
    bool is_unsure; // only in a prediction: it may not be there
} OpGroup;

// Unrealized casts between the same types, producer and user. They are in `groups` too.
typedef struct {
    const char *from; // a type
    const char *to;
    const char *producer; // an op name; for a block argument, that of the op that owns the block
    const char *user;     // NULL for a cast that nothing uses
    Place place;
    size_t count;
    Span span;
} CastGroup;

// What the kernels ask of a device, and what is said of that device.
typedef struct {
    Texts element_types;
    Texts block_sizes;       // of those with no entry-point ABI, as ir/kernels.h writes them
    const char *environment; // a SPIR-V target environment as it is printed, or NULL
    bool are_for_opencl;     // one has no workgroup size, or a storage class that Vulkan lacks
} KernelNeeds;

// A kernel that has been converted to SPIR-V stays in the module for its launches. It is not
// counted.
typedef struct {
    VEC(OpGroup) groups; // in the order of the text
    VEC(CastGroup) casts;
    size_t op_count;
    KernelNeeds needs;
} Census;

// What the censuses of one context share. MLIR tells nobody which op a new one replaces, but a new
// op inherits its location. So each census writes an op's origin into its location, and the next
// one reads it back.
typedef struct {
    Arena *arena; // of the results
    const Module *module;
    Map strings;
    Map origins;
    Map tags;
} Lineage;

// `scratch` holds what only this process needs.
Lineage lineage_new(Arena *results, Arena *scratch, const Module *module);

// Counts the ops under `root` after `step`, and rewrites their locations. The first census of a
// module has no `previous`, and FROM_INPUT as its step.
const Census *census_follow(Lineage *lineage, MlirOperation root, const Census *previous, int step);

// Counts the ops under `root` and changes nothing. All count as coming from the input.
const Census *census_take(Arena *arena, const Module *module, MlirOperation root);

// The same, where `marks` has further Traits for some ops, by their address.
const Census *census_take_marked(Arena *arena, const Module *module, MlirOperation root,
                                 const Map *marks);

// Sets `launcher` in each group, from the others.
void census_mark_launchers(Census *census);

// The ops whose names match a `*` pattern.
size_t census_count(const Census *census, const char *pattern);
