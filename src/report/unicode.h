// Users' files hold any bytes. Every format reads them through this one decoder.
#pragma once

#include "base/text.h"

#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    uint32_t code; // REPLACEMENT_CHARACTER for a byte that is not UTF-8
    size_t length; // the bytes that it takes in the input
    Str valid;     // the character as valid UTF-8
} Character;

// The character that starts at `offset`, which must lie inside the text.
Character unicode_at(Str text, size_t offset);

// Whether a terminal or an editor would act on it instead of showing it: the C0 and C1 controls,
// and the characters that reorder text or break lines.
bool unicode_is_control(uint32_t code);

// The cells that it takes on a terminal.
size_t unicode_width(uint32_t code);

// The text with U+FFFD for each byte that is not UTF-8.
Str unicode_valid(Arena *arena, Str text);
