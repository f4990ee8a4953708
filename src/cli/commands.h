// The commands. Each gives the exit status.
#pragma once

#include "cli/arguments.h"

enum { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 };

int command_check(Arena *arena, const Arguments *arguments);
int command_fix(Arena *arena, const Arguments *arguments);
int command_doctor(Arena *arena, const Arguments *arguments);
int command_explain(Arena *arena, const Arguments *arguments);
int command_generate(Arena *arena, const Arguments *arguments);
int command_import(Arena *arena, const Arguments *arguments);
int command_init(Arena *arena, const Arguments *arguments);
int command_pass(Arena *arena, const Arguments *arguments);
int command_rule(Arena *arena, const Arguments *arguments);
int command_verify(Arena *arena, const Arguments *arguments);
