// Guesses at the one edit that would cure a failing trace. A guess that proves right names the
// cause: if moving a pass makes the lowering work, that pass was in the wrong place.
#pragma once

#include "base/yaml_tree.h"
#include "trace/stuck.h"

typedef enum {
    CURE_MOVE,
    CURE_REPEAT, // a pass that did work where it stands is needed again later
    CURE_INSERT,
    CURE_RENEST,
    CURE_REMEDY,
    CURE_OPTION, // switching one option on, or dropping one
    CURE_REMOVE,
} CureKind;

typedef struct {
    CureKind kind;
    const Pipeline *pipeline; // with the edit made
    size_t step;              // in the failing pipeline; for an insertion, where it goes
    size_t at;                // in the edited one
    const OpGroup *group;     // the stuck ops that suggested it, or NULL
    const Yaml *remedy;       // its entry in rules/passes/remedies.yaml, or NULL
    const Step *first;        // another new pass, just before an inserted one that fails without it
    int likelihood;           // higher is tried first; 0 or less, only if nothing else helps
} Cure;

typedef VEC(Cure) Cures;

// What is wrong with a pipeline. The trace may be finished, and the fault show only later.
typedef struct {
    const Trace *trace;
    Failure failure;     // that of the trace, or a later one
    const char *finding; // the rule that fires although it lowers, or NULL
    Target target;
    int release; // a guess uses only passes that this MLIR release has
} Symptom;

// The likeliest first.
Cures cures_guess(Arena *arena, const Symptom *symptom);

// Those of rules/passes/remedies.yaml that fit.
void cures_add_remedies(Arena *arena, const Symptom *symptom, Cures *cures);

// What that file says to do where no edit of the pipeline can help, or NULL.
const char *remedy_advice(const Symptom *symptom);

// Whether it says that the symptom comes from how an op of the input is written.
bool remedy_blames_module(const Symptom *symptom);

// Takes the step at `from` out, and puts it before what is now at index `before`.
Cure cure_move(Arena *arena, const Pipeline *pipeline, size_t from, size_t before);

Cure cure_removal(Arena *arena, const Pipeline *pipeline, size_t index);
