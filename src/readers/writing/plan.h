// Where the steps of an edited pipeline go in the layout of the written one.
#pragma once

#include "readers/layout.h"

// A place between two items of a list, or at one of its ends.
typedef struct {
    const Node *list;
    Pieces pieces; // what is inserted there
} Gap;

typedef struct {
    Arena *arena;
    const Layout *layout;
    const Step **kept;  // by a leaf's id: the step that stays in it, perhaps changed; or NULL
    VEC(Gap) gaps;      // in the order of the pipeline
    size_t *gap_before; // by a node's id
    size_t *last_gap;   // by a list's id
    bool adds_root;
} Plan;

// NULL when some step has no place.
Plan *plan_make(Arena *arena, const Layout *layout, const Pipeline *edited);

// Where the step was written, or NULL for a new one.
const Node *plan_leaf_of(const Plan *plan, const Step *step);

// The step as it is to be printed in the list, with what can be kept of how it was written.
Piece plan_piece(const Plan *plan, const Node *list, const Step *step);

// What new text needs inside the string that it lands in: nothing, `\"`, or an f-string's `{{`.
typedef enum { ESCAPE_NOTHING, ESCAPE_QUOTES, ESCAPE_BRACES } Escape;

// Only reading the result again shows which is right.
typedef struct {
    Escape escape;
    bool moves_lines; // where a list has one item on each
} Manner;

// The edits that carry the plan out, or false where a step cannot be printed.
bool plan_splice(const Plan *plan, Manner manner, TextEdits *edits);
