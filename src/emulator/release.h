// Decides which waiting threads of a block may go on.
#pragma once

#include "emulator/block.h"

extern const Wait wait_nothing;
extern const Wait wait_ended;

// All that the block has done is ordered before all that it will do.
void release_memory_order(Block *block);

// Carries out the barriers and warp operations that have all their threads. False when none has.
bool release_complete(Block *block);

// For a block in which no thread can go on: reports why, and lets some go so that the run can.
void release_stuck(Block *block);
