// What became of passes and options, from rules/passes/history.yaml.
#pragma once

#include "catalog/catalog.h"

// The first release without the pass. For one that no release since the oldest has, a release by
// which it was gone.
int history_gone_in(const PassInfo *pass);

// The name under which a release has this pass: its own, or that of the one pass that it alone
// replaced. NULL when there is none.
const char *history_name_in(const char *name, int release);

// What replaces a removed pass, in the names of a release. Its steps are not nested yet.
Pipeline *history_replacement(Arena *arena, const PassInfo *pass, int release);

// The entry on what became of an option, or NULL.
const Yaml *history_of_option(const char *pass, const char *option);

// A job that a pass which still exists has handed to another.
typedef struct {
    const char *pass;
    int since;
    Texts ops; // prefixes of op names
    const char *now;
    bool runs_after; // the other pass takes what this one creates
} Narrowing;

typedef VEC(Narrowing) Narrowings;

Narrowings history_narrowings(Arena *arena, const char *pass);

// How a pass of the pipeline used to convert this op before the release, or NULL.
const Narrowing *history_used_to_convert(Arena *arena, const Pipeline *pipeline, const char *op,
                                         int release);
