// Collects small edits to a module's text, in terms of its ops. What is not edited keeps its names,
// comments and layout. A step that cannot be done sets `has_failed`, so a caller checks only once.
#pragma once

#include "ir/lexer.h"

// Start one with `Editor editor = {arena, .lexer = lexer};`.
typedef struct {
    Arena *arena;
    Lexer *lexer;
    TextEdits edits;
    Texts names; // those that it has made up
    bool has_failed;
} Editor;

// Neither gives NULL. The type of an allocation is spelt as the user spelt it.
const char *editor_name(Editor *editor, MlirValue value);
const char *editor_type(Editor *editor, MlirValue value);

// An unused name: "%x_role" after the value `%x`, or "%role" when it is null or has only a number.
const char *editor_fresh(Editor *editor, MlirValue like, const char *role);

// Keeps the names that it made up from later editors of the same text.
void editor_reserve_names(const Editor *editor);

// The op as it is written, with any comment that ends its line.
const char *editor_quote(Editor *editor, MlirOperation op);

// A text may have several lines, which are indented like the op.
void editor_before(Editor *editor, MlirOperation op, const char *text);
void editor_after(Editor *editor, MlirOperation op, const char *text);
void editor_replace(Editor *editor, MlirOperation op, const char *text);
void editor_remove(Editor *editor, MlirOperation op);

// Before the block's terminator, whether that is written or not.
void editor_append(Editor *editor, MlirBlock block, const char *text);

// Puts the ops from `first` to `last` between two texts, and indents them.
void editor_wrap(Editor *editor, MlirOperation first, MlirOperation last, const char *opening,
                 const char *closing);

// Replaces the lexemes from `first` up to `end`. With none, it inserts before `first`.
void editor_splice(Editor *editor, size_t first, size_t end, const char *text);

// Writes `name` for the value in this op and all within it, or in all its users.
void editor_rename_in(Editor *editor, MlirOperation op, MlirValue value, const char *name);
void editor_rename_uses(Editor *editor, MlirValue value, const char *name);
