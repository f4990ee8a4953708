// Cuts a kernel into phases, at places that all threads of a block reach together. The block can
// then run each phase as a loop over its threads, and no thread has to be suspended.
#pragma once

#include "emulator/rewriter.h"

// A value that one phase computes and a later one uses.
typedef struct {
    LLVMTypeRef type;
    bool is_uniform; // one copy serves all threads
} Carried;

// The parameters of `step`.
enum {
    STEP_ARGUMENTS,
    STEP_PHASE,
    STEP_THREAD,
    STEP_X,
    STEP_Y,
    STEP_Z,
    STEP_IDLE, // points to an i1, which it sets when threads with a greater x have nothing to do
    STEP_VARIABLES, // from here on, a pointer to a variable for each carried value
};

typedef struct {
    LLVMValueRef step; // runs one phase for one thread; returns the next phase, or 0 at the end
    unsigned count;
    VEC(Carried) carried;
    bool is_plain; // it has no calls and no atomics, so the threads of a phase may run at once
} Phases;

// Moves the body of the entry, whose waits must all be plain barriers, to a new function. When
// `step` is NULL, the kernel does not suit and its entry does what it did.
Phases phases_cut(const Rewriter *rewriter, LLVMValueRef entry);
