// Decides, by execution, whether a pipeline is a repair for one module.
#pragma once

#include "base/progress.h"
#include "lint/lowering/lowering.h"
#include "lint/module/watch.h"
#include "repair/cross_check.h"

typedef struct Judge Judge;

struct Judge {
    Lint lint;
    Inquiry inquiry; // its objections are this judge's and those of `earlier`
    Judge *earlier;  // the last module before this one that the pipeline already works for
    Arena *shared;
    Map verdicts;          // by the text of the pipeline
    Map watches;           // by the verdict
    size_t most_overflows; // it objects to a pipeline with more
    bool is_slow;          // the program has outlasted its time limit once
    bool has_reference;
    const Verdict *reference; // of a pipeline built from nothing; NULL when there is none
    Reference independent;
    Progress progress;
    size_t tries;
};

// The verdicts go in `shared`, a shared arena.
Judge *judge_new(const Lint *lint, Arena *shared);

// Frees its workers and traces. It can still give verdicts.
void judge_rest(Judge *judge);

// For when the same module has been parsed again. The verdicts still hold.
void judge_adopt(Judge *judge, const Lint *lint);

const Verdict *judge_verdict(Judge *judge, const Pipeline *pipeline);

// What the module rules saw in that trial. May be NULL.
const Watch *judge_watch(Judge *judge, const Pipeline *pipeline);

// The allocas that overflow the stack once the pipeline has lowered the module.
size_t judge_overflows(Judge *judge, const Pipeline *pipeline);

// A fault of the module is no objection to a pipeline that did not cause it.
Objection judge_objection(Judge *judge, const Pipeline *pipeline);
