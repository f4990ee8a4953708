// Loads the libraries that programs call.
#pragma once

// As dlopen. A library of MLIR's runtime that uses nothing of the shared LLVM is loaded without it.
void *library_open(const char *path);
