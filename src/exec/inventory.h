// What a module offers and asks for before it is lowered, to hold the result against.
#pragma once

#include "base/map.h"
#include "exec/failure.h"
#include "pipeline/pipeline.h"
#include "pipeline/target.h"

typedef struct {
    const char *name;
    MlirLocation location;
    MlirType type; // of a function; else null
    bool is_defined;
    bool is_public_function;
    bool takes_arguments;
    bool has_c_interface;
} Symbol;

typedef struct {
    const Module *module;
    VEC(const Symbol *) symbols; // of the host, in the order of the text
    Map by_name;
    VEC(Symbol) kernels; // a gpu.launch has no name
} Inventory;

Inventory inventory_take(Arena *arena, const Module *module, Target target);

Span inventory_span(const Inventory *inventory, const Symbol *symbol);

// Why the function cannot be the entry point, or NULL if it can. `entry` is NULL for `main`.
const char *inventory_entry_problem(Arena *arena, const Inventory *inventory, const char *entry);

// Whether the module itself names this symbol as one that is linked in later.
bool inventory_declares(const Inventory *inventory, const char *name);

// For `_mlir_ciface_f`, gives `f` if the module names that without asking for a C interface, so
// that a pass must have. Else NULL.
const char *inventory_unwrapped(const Inventory *inventory, const char *name);

// After the module has been lowered in place: whether a public function or the entry point, which
// may be NULL, is gone. If so it completes `failure`.
bool inventory_find_loss(Arena *arena, const Inventory *inventory, const Pipeline *pipeline,
                         const char *entry, Failure *failure);
