// Where a project starts, and which of its files say what it declares.
#pragma once

#include "base/text.h"

typedef struct {
    const char *folder; // absolute
    bool is_certain;    // it is the top of a repository, or has a file that marks a top
} ProjectRoot;

// The repository that holds a folder. With none, the outermost folder with such a file, among
// those that may be read.
ProjectRoot project_root(Arena *arena, const char *folder);

// The root that was found to be this folder.
ProjectRoot project_root_at(Arena *arena, const char *folder);

// Whether a file of this name would be among its sources.
bool project_may_declare(const char *path);

// Its TableGen, C++ and build files, with those of submodules that use MLIR, but not MLIR's own.
Texts project_sources(Arena *arena, const ProjectRoot *root);

bool project_pins_llvm(Arena *arena, const ProjectRoot *root);
