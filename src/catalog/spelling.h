// "Did you mean": the name that a slip of the hand or of the memory came from.
//
// A wrong guess is worse than none, and pass names differ in one short word. So a guess must be
// the same words written another way, or be near in each word and not only as a whole.
#pragma once

#include "base/text.h"

// The candidate that was most likely meant, or NULL. Earlier ones win ties.
const char *spelling_nearest(Arena *arena, const char *typed, const Texts *candidates);

// The pass of a release that was most likely meant, or NULL. A tie goes to one not in `taken`,
// which may be NULL.
const char *spelling_nearest_pass(Arena *arena, const char *typed, int release, const Texts *taken);
