// Files that are written from the tables of commands, flags and rules, so they cannot go stale.
#pragma once

#include "base/buffer.h"

typedef void Generator(Buffer *out);

Generator generate_man_page, generate_rule_manual;
Generator generate_bash_completion, generate_zsh_completion, generate_fish_completion;

// The text with each of the characters put between `before` and `after`.
const char *generate_escaped(Arena *arena, const char *text, const char *characters,
                             const char *before, const char *after);
