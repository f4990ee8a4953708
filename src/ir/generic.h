// Another tool's IR, read from the generic form with debug information.
//
// The result is a likeness: it has the ops, values, blocks and locations of the text, whatever the
// dialects and the release, but it need not verify, and is never printed or lowered. It carries the
// text, which is what goes back to the tool.
#pragma once

#include "base/text.h"

#include <mlir-c/IR.h>

// Where the IR starts, in either form. A pass may print to standard output before the tool does.
const char *generic_skip_chatter(const char *output);

// The top op. Null for text that is not in that form. The context must allow unregistered dialects.
MlirOperation generic_read(MlirContext context, const char *text);

// Whether the op is such a likeness, or a clone of one.
bool generic_is_likeness(MlirOperation root);

// Whether it is no likeness, or one whose ops are as the linked MLIR defines them.
bool generic_is_sound(MlirOperation root);

// The text that it was read from, with the locations that its ops have now.
const char *generic_write(Arena *arena, MlirOperation root);
