// What changed between the pipeline as written and an edited one, found from the steps' origins.
#pragma once

#include "pipeline/pipeline.h"

typedef enum {
    EDIT_INSERT,
    EDIT_MOVE,
    EDIT_REMOVE,
    EDIT_REPLACE,
    EDIT_RENEST,
    EDIT_SET_OPTION,
} EditKind;

typedef struct {
    EditKind kind;
    int from;                // the step in the pipeline as written; -1 for an insertion
    int at;                  // the first step in the edited pipeline; -1 for a removal
    size_t count;            // the steps at `at`: more than one only where a pass was split
    const char *description; // "move `lower-affine` to the front"
    const char *reason;      // may be NULL
} Edit;

typedef VEC(Edit) Edits;

// "insert", "move", "remove", "replace", "re-nest", "set-option".
const char *edit_kind_name(EditKind kind);

// For each step of `edited`, whether it stays in its place: it may be changed, but it is neither
// new nor moved. As many as possible stay.
bool *pipeline_staying(Arena *arena, const Pipeline *written, const Pipeline *edited);

// "at the front", "after `cse`": where the step at `at` has been put. `from` is where it stood, or
// -1.
const char *pipeline_place(Arena *arena, const Pipeline *pipeline, size_t at, int from);

// A step that was both moved and changed gives two edits.
Edits pipeline_diff(Arena *arena, const Pipeline *written, const Pipeline *edited);

// The lines that a diff of the two would add and delete.
size_t pipeline_distance(Arena *arena, const Pipeline *written, const Pipeline *edited);
