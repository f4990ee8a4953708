// What a project's source says that it adds to MLIR: passes, dialects and tools. It is read from
// TableGen and from registration calls, with no build.
#pragma once

#include "base/map.h"
#include "catalog/catalog.h"

typedef struct Codebase {
    Arena *arena;
    Texts pass_names;
    Map passes;           // to PassInfo
    Map factories;        // from a C++ function to the name of its pass; "" where two have the name
    Map builders;         // to PassInfo, from any other function that makes or adds passes
    Map dialects;         // a set, as are the next four
    Map ops;              // also those that it adds to a dialect of MLIR's
    Map words;            // each string literal that could name a pass, an option or a flag
    Map options;          // those that C++ declares
    Map namespaces;       // of its dialects, and of its C++ that mentions passes
    Map op_classes;       // from `FuncOp` and `hw::FuncOp` to the op; "" where two have the name
    Texts tools;          // the `*-opt` programs that it builds
    bool has_script_tool; // a `*-opt` program that is a Python script
} Codebase;

// That of the project which holds a file. It is read when first asked for, in the first process.
const Codebase *codebase_of(const char *path);

// The folder of the project that it has given last, or NULL.
const char *codebase_last_folder(void);

// Reads the project with that folder now, for later questions. False if it is known already.
bool codebase_preload(const char *folder);

// Whether that project names the LLVM that it is built with. This reads no source.
bool codebase_pins_llvm(const char *path);

// The next question reads the files again. Earlier answers are then no longer valid.
void codebase_forget(void);

// Whether the project has a compiler of its own.
bool codebase_has_tool(const Codebase *codebase);

// The questions below take NULL for a project that declares nothing.
const PassInfo *codebase_pass(const Codebase *codebase, const char *name);
const PassInfo *codebase_factory(const Codebase *codebase, const char *function);
const PassInfo *codebase_builder(const Codebase *codebase, const char *function);
bool codebase_has_dialect_of(const Codebase *codebase, const char *name);
bool codebase_has_op(const Codebase *codebase, const char *op);

// The op that a C++ class such as `hw::HWModuleOp` stands for, MLIR's or the project's; or NULL.
const char *codebase_op_of_class(const Codebase *codebase, const char *class_name);
