// Finds what all threads of a block have in common: the values that they compute alike, and the
// code that they reach together. It errs towards saying that they differ.
#pragma once

#include "emulator/rewriter.h"

typedef struct {
    Values blocks;
    Map positions; // a pointer into `blocks`, by basic block
    Map varying;   // instructions, and the basic blocks that threads do not reach together
} Uniformity;

// The function must be lowered.
Uniformity uniformity_of(const Rewriter *rewriter, LLVMValueRef function);

// Of an instruction, or of a basic block as a value.
bool uniformity_holds(const Uniformity *uniformity, LLVMValueRef value);
