// What the lanes of a warp compute together. Each is a WarpOperation; its comment lists the words
// of its operands.
#pragma once

#include "emulator/block.h"

typedef enum { SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR, SHUFFLE_INDEX } ShuffleMode;
typedef enum { VOTE_BALLOT, VOTE_ALL, VOTE_ANY, VOTE_UNIFORM } VoteMode;

typedef enum {
    REDUCE_ADD,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_UMIN,
    REDUCE_UMAX,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
} Reduction;

WarpOperation warp_first;  // nothing; true for the lowest lane
WarpOperation warp_active; // nothing

// NVIDIA's.
WarpOperation warp_shuffle; // mask, value, distance, clamp and segment mask
WarpOperation warp_vote;    // mask, predicate
WarpOperation warp_reduce;  // mask, value
WarpOperation warp_match;   // mask, a value of `variant` words
WarpOperation warp_elect;   // mask

// AMD's. A value has as many words as the result.
WarpOperation wave_ballot;       // predicate
WarpOperation wave_gather;       // byte address, value
WarpOperation wave_read_lane;    // value, lane
WarpOperation wave_read_first;   // value
WarpOperation wave_swizzle;      // value, pattern
WarpOperation wave_move;         // old value, value, control, row mask, bank mask, zero if invalid
WarpOperation wave_permute_rows; // old value, value, two selectors; `variant` is 16 across rows
