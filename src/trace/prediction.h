// The state of one prediction, shared by the files that advance it. Others use trace/predict.h.
#pragma once

#include "catalog/effects.h"
#include "trace/predict.h"

// A group, with its names looked up once.
typedef struct {
    OpGroup group;
    const OpInfo *op;
    const OpInfo *function; // may be NULL
    const OpInfo *parent;   // may be NULL
} Entry;

typedef VEC(Entry) Entries;

// A group that a pass took away, and the rule by which it did.
typedef struct {
    Entry entry;
    const Effect *effect;
} PredictedRewrite;

typedef struct {
    Arena *arena;
    const Pipeline *pipeline;
    Entries entries;
    Entries created;                // by the pass in hand; they join `entries` when it is done
    VEC(PredictedRewrite) rewrites; // by the pass in hand
    const Step *step;               // the pass in hand, which may be part of a registered pipeline
    PassEffects *effects;
    int index; // of the step as it was written
    bool has_changed;
    bool has_unknown_ops;
    Failure failure; // the first that is sure
    Failure doubt;   // the first that is not
} Prediction;

// Host code and the launches in it share values. A gpu.module shares none with them.
bool is_in_gpu_module(const OpKind *kind);

bool prediction_reaches(const Prediction *prediction, const Entry *entry);

// Adds a group that comes from `source` and stands where it stood.
void prediction_create(Prediction *prediction, const Entry *source, Creation creation);
void prediction_create_all(Prediction *prediction, const Entry *source, const Effect *effect);

// Takes out the entries whose count is 0.
void prediction_compact(Prediction *prediction);

// `format` takes the name of the entry's op, and then `detail`.
void prediction_fail(Prediction *prediction, const Entry *entry, bool is_sure, const char *format,
                     const char *detail);

// predict_casts.c
void casts_erase(Prediction *prediction);
void casts_add(Prediction *prediction);

// predict_doubts.c
void doubts_add(Prediction *prediction, const char *ops); // a pattern
void doubts_follow_traits(Prediction *prediction);
bool doubts_has_sparse(const Prediction *prediction);
bool doubts_is_sparsified(const Entry *entry);
// For both, `effect` is NULL where there is no rule.
const Effect *doubts_sparsified(Arena *arena, const Effect *effect);
Effect *doubts_about(Arena *arena, const Effect *effect); // the op may stay, and nothing be made

// predict_regions.c
const OpInfo *regions_parent_of(const Entry *source, const Effect *effect, const OpInfo *made);
void regions_follow(Prediction *prediction);
void regions_check_branches(Prediction *prediction);
void regions_outline(Prediction *prediction);
void regions_serialise(Prediction *prediction);

// predict_targets.c
void targets_convert(Prediction *prediction);
