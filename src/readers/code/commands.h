// Commands that stand in code: lists of flags in Bazel and Python, command lines, and RUN lines.
#pragma once

#include "readers/code/python_value.h"
#include "readers/reader.h"

// In one line: lists such as `["acme-opt", "--cse", path]`, and texts that are given to a shell.
void read_python_commands(Reading *reading, Python *python, const Token *first, const Token *end);

// Whether its first `RUN:` starts a comment with this mark, as in a test and not in a string.
bool has_run_comment(const char *text, const char *mark);
