// Maps the ops and values of a parsed module back to ranges and names in its text. MLIR keeps only
// the point where an op's name starts, so the rest is read from the tokens around that point.
#pragma once

#include "base/map.h"
#include "ir/module.h"

typedef struct {
    uint32_t start;
    uint32_t end;
    uint32_t partner; // of an opening bracket, the index of the closing one; otherwise its own
} Lexeme;

typedef struct {
    Arena *arena;
    const Module *module;
    VEC(Lexeme) lexemes; // without comments; the last is empty, at the end of the text
    Map names;           // every `%name` in the text
} Lexer;

// Indices of lexemes. `end` is one past the last, and 0 for an op that the text leaves implicit.
typedef struct {
    size_t first;
    size_t name;
    size_t end;
} Extent;

Lexer *lexer_new(Arena *arena, const Module *module);

Str lexer_text(const Lexer *lexer, size_t index);
bool lexer_is(const Lexer *lexer, size_t index, const char *text);
Span lexer_span(const Lexer *lexer, size_t first, size_t end);

Extent lexer_extent(const Lexer *lexer, MlirOperation op);

// The first lexeme with this text that no bracket of the op holds, after its name. 0 for none.
size_t lexer_find(const Lexer *lexer, Extent extent, const char *text);

// "%x" or "%x#1". NULL for a value that has no name in the text.
const char *lexer_name_of(const Lexer *lexer, MlirValue value);
