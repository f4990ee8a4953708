// The schedules and functions of rules/passes/additions.yaml, added at the end of a module.
#pragma once

#include "engine/subject.h"
#include "search/loop_survey.h"

// Start one with `Additions additions = {.subject = subject};`. What the module has already is not
// added again.
typedef struct {
    Subject *subject;
    Texts texts;
    ModuleEdits edits;
} Additions;

typedef VEC(MlirOperation) FunctionOps;

// The parts of this schedule that are for ops of the module, if there are any.
void additions_for_ops(Additions *additions, const char *name);

// So that bufferization writes into no tensor argument of these functions.
void additions_keep_arguments(Additions *additions, const FunctionOps *functions);

// So that deallocation passes over the buffers that are freed already.
void additions_keep_frees(Additions *additions);

// Whether it is a tensor, with no word on whether it may be written.
bool argument_is_open(MlirOperation function, intptr_t argument);

// So that kernels can reach every buffer that the module's tensors become.
void additions_share_tensors(Additions *additions);

// So that each of these loops becomes one outermost loop of one dimension, or else, if no kernel
// can hold its ops, a sequential one.
void additions_flatten(Additions *additions, const LoopSurvey *loops);

// The subject with the additions, for which the old one is closed. That one if there are none, or
// if its text cannot take them.
Subject *additions_apply(const Additions *additions);

// "0,1,2" for a rank of 3.
char *dimensions_text(Arena *arena, size_t rank);
