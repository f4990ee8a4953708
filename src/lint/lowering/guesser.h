// What the makers of guesses share: the failing trace, and one function for each kind of edit.
#pragma once

#include "lint/lowering/cure.h"

// Likelihoods.
enum { DIRECT = 100, INDIRECT = 70, PLAUSIBLE = 40, REMOTE = 10, LAST_RESORT = -10 };

typedef struct {
    Arena *arena;
    const Symptom *symptom;
    const Trace *trace;
    const Pipeline *pipeline;
    size_t deadline; // the step that fails, or the number of steps
    Cures cures;
} Guesser;

const Step *guesser_step(const Guesser *guesser, size_t index);

// To the best places from `low` to `high`. A move is likelier the more conflicts with the usual
// order it ends.
void guess_moves(Guesser *guesser, size_t from, size_t low, size_t high, const OpGroup *group,
                 int likelihood);

// At the best places from `low` to the deadline. For CURE_REPEAT, `copied` is the step that it
// repeats.
void guess_insertions(Guesser *guesser, Step step, size_t low, CureKind kind, size_t copied,
                      const OpGroup *group, int likelihood);

void guess_change(Guesser *guesser, CureKind kind, size_t index, Step step, const OpGroup *group,
                  int likelihood);
void guess_removal(Guesser *guesser, size_t index, int likelihood);

// Out of its nest, if it can run on the top module.
void guess_hoist(Guesser *guesser, size_t index, const OpGroup *group, int likelihood);

// In cure_stuck.c.
void guess_for_stuck(Guesser *guesser);
