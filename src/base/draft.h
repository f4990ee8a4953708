// The new text of a file is written beside it and then renamed, so the file is never half written.
#pragma once

#include "base/text.h"

#include <signal.h>

typedef struct {
    const char *path; // of the file, with links followed
    char *staged;     // of the new text, or NULL
} FileDraft;

// Holds back all signals, so that none can leave a draft behind. Gives the mask to restore.
sigset_t drafts_begin(void);
void drafts_end(const sigset_t *mask);

// Both give NULL, or why they could not. A file that exists keeps its mode, its owner and its
// extended attributes.
const char *draft_write(Arena *arena, FileDraft *draft, Str text);
const char *draft_install(FileDraft *draft);

// Removes what was written and not installed.
void draft_discard(FileDraft *draft);
