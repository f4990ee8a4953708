// The parallel loops that a module comes to have on its way to a GPU, just before they are mapped.
#pragma once

#include "search/search.h"

// Generic ops that call a loop parallel although their result does not depend on it.
typedef struct {
    const char *maps;  // their `indexing_maps`
    const char *order; // the true one
} Mislabelled;

typedef struct {
    uint64_t ranks;       // bit N is set if a loop that is or may become outermost has N dimensions
    Texts host_only;      // ops in the loops that the target's kernels cannot hold
    uint64_t inner_ranks; // as `ranks`, of the loops that stand in another
    bool has_steps;       // one does not go in steps of 1
    bool is_special;      // one is mapped already, or reduces: it cannot be reshaped
    Texts orders;         // of ops with a reduction around a parallel loop, such as "prp"
    VEC(Mislabelled) mislabelled;
} LoopSurvey;

// Lowers the module that far, by the search's route.
LoopSurvey loop_survey(const Search *search);
