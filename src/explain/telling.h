// A story on one screen. The page is made of the same parts.
#pragma once

#include "explain/mending.h"

// Looks for a repair if the story has a fault.
Mending telling_mend(const Story *story);

// What the readers have found, and that there are more pairs than this one.
void telling_print_preface(Page *page, const Diagnostics *findings, size_t pairs);

// "a.mlir, 5 steps, target cpu".
const char *telling_title(const Story *story);

void telling_print_outcome(Page *page, const Story *story);

// The same without the worst finding, for where the findings come next.
void telling_print_progress(Page *page, const Story *story);

// The worst first, and each in full.
void telling_print_findings(Page *page, const Diagnostics *findings);

// Of the worst findings, the first of each rule in full, up to `most`. The others take a line or
// two.
void telling_print_digest(Page *page, const Diagnostics *findings, size_t most);

// The life of the op or the line that is at fault, and the casts that are left.
void telling_print_evidence(Page *page, const Story *story);

// The repair, or for a sound pair what was verified.
void telling_print_ending(Page *page, const Story *story, const Mending *mending);

void telling_print(Page *page, const Story *story, const Mending *mending);
