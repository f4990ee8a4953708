// From a failing trace to its causes.
//
// Blame is counterfactual: it guesses edits from the trace, and the cause is what the edit that
// works undoes. So one slip gives one cause however many symptoms it has. Where no single edit
// works, it takes the one that helps most and goes on from there.
#pragma once

#include "lint/lowering/cure.h"
#include "trace/tracer.h"

// What a fuller trial than a trace says of a pipeline whose trace is finished.
typedef struct {
    Failure failure; // STAGE_NONE when it holds up
    const char *finding;
} Objection;

typedef struct {
    Arena *arena;
    Tracer *tracer;
    Target target;
    int release;
    Objection (*object)(const Pipeline *pipeline, void *data); // may be NULL
    void (*tick)(void *data);                                  // called for each try; may be NULL
    void *data;
} Inquiry;

typedef struct {
    Symptom symptom;
    Cure cure;
} Cause;

typedef struct {
    VEC(Cause) causes; // each in the pipeline that the one before it leaves
    Symptom rest;      // what is wrong after all their cures
    bool is_cured;
    bool is_conjecture; // there is no module, or it may lower all the same: `fix` may do nothing
} Diagnosis;

Symptom inquiry_examine(const Inquiry *inquiry, const Pipeline *pipeline);
bool symptom_is_clear(const Symptom *symptom);

// 0 when it is clear. Smaller is nearer to that.
double symptom_distance(const Symptom *symptom);

// "`scf.for` is left", "the program crashes".
const char *symptom_describe(Arena *arena, const Symptom *symptom);

enum { BLAME_MOST_CAUSES = 8 };

Diagnosis blame(const Inquiry *inquiry, const Pipeline *pipeline, size_t most_causes);
