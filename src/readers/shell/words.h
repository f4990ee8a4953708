// Splits shell text into commands and words, as far as that can be done without running anything.
//
// It follows quotes, continuations, pipes, redirections, arrays and plain variables. What it cannot
// know, such as `$1` or `$(date)`, stays in the word behind UNKNOWN_MARK.
#pragma once

#include "readers/decoded.h"

// Stands for the folder that the script is in.
#define OWN_FOLDER "$own-folder"

typedef struct {
    Excerpt value; // its text ends with NUL
    Span span;     // with its quotes
    uint32_t lead; // where the space before it starts
} Word;

typedef struct {
    VEC(Word) words;
    const char *input;  // after `<`, or NULL
    const char *output; // after `>`, or NULL
    bool is_piped;      // it reads what the command before it writes
    bool may_fail;      // it is a condition, or `|| true` follows its pipe
    bool has_here_document;
} ShellCommand;

typedef VEC(ShellCommand) ShellCommands;

ShellCommands shell_split(Arena *arena, Excerpt script);

// The text as one word, quoted only where it must be.
const char *shell_quoted(Arena *arena, const char *text);
