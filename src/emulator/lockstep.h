// Runs all threads of a block in one call, as a loop over them for each phase of the kernel.
#pragma once

#include "emulator/rewriter.h"

// Makes the entry, whose waits must all be plain barriers, run the whole of the current block.
// False when the kernel does not suit; it then still runs one thread.
bool lockstep_rewrite(const Rewriter *rewriter, LLVMValueRef entry);
