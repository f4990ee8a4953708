// Commands that stand in code: lists of flags in Python's syntax, and RUN lines in comments.
#pragma once

#include "readers/code/tokens.h"
#include "readers/reader.h"

// Lists such as `["acme-opt", "--cse", path]`, among all the tokens of a Python file.
void read_argument_lists(Reading *reading, const Token *tokens);

// Whether its first `RUN:` starts a comment with this mark, as in a test and not in a string.
bool has_run_comment(const char *text, const char *mark);
