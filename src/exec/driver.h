// An entry point for a module that has none. It calls public functions on generated inputs, and
// prints their results and the memrefs that they were given.
#pragma once

#include "exec/attempt.h"

#include <llvm-c/Core.h>

// Adds it to the lowered module and makes it `verdict->entry`, and lists the functions that it
// calls in `verdict->driven`. It does nothing if it could call none.
void driver_add(const Attempt *attempt, LLVMModuleRef module);
