// The two halves of rewriting the host's module.
#pragma once

#include "emulator/rewriter.h"

// Calls `function` with the site and the first `count` arguments of the call.
LLVMValueRef host_forward(const Rewriter *rewriter, LLVMValueRef call, AnyFunction *function,
                          const Site *site, unsigned count);

// Makes the function tell the emulator what it does with memory.
void host_instrument(const Rewriter *rewriter, LLVMValueRef function);
