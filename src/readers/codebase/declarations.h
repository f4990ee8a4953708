// What one file of a project declares, as rows of texts. Nothing in them depends on another file,
// and they are plain bytes, so the cache keeps them as they are.
#pragma once

#include "base/buffer.h"
#include "readers/code/tokens.h"

// The comments list the fields. A line is one of that file.
typedef enum {
    ROW_WORD,        // a string literal that could name a pass, an option or a flag
    ROW_OPTION_NAME, // of one that C++ declares
    ROW_DIALECT,     // its name
    ROW_NAMESPACE,   // one name
    ROW_TOOL,        // a `*-opt` program
    ROW_SCRIPT_TOOL, // none
    ROW_BUILDER,     // a function or a class that makes passes, its line, and the pass if known
    ROW_PASS,        // its name, its line, its summary, the C++ class of its op, and marks
    ROW_OPTION,      // of the pass before: its name, C++ type, default, summary and marks
    ROW_SUMMARY,     // a pass, and its summary
    ROW_RECORD,      // as in `Record`: its name, parent, string, operand, prefix and marks, and its
                     // fields `name` and `cppNamespace`
} RowKind;

#define MARK_PIPELINE "p"
#define MARK_ALL_OPTIONS "a" // the pass has no options but those that follow
#define MARK_LIST "l"
#define MARK_CLASS "c"
#define MARK_PASTED "#"

enum { ROW_MOST_FIELDS = 8 };

typedef struct {
    RowKind kind;
    const char *fields[ROW_MOST_FIELDS]; // NULL for one that is empty or absent
} Row;

void rows_add(Buffer *rows, Row row);

// Takes the first row off. Its fields point into the bytes. False at their end.
bool rows_take(Str *rows, Row *row);

// By the file's name, it is read as a build file, as TableGen or as C++.
Str declarations_read(Arena *arena, const Source *source);

// The rest is for the readers of the last two.

// How far a reader looks for the end of a declaration's head, which bounds its time on bad text.
enum { DECLARATION_MOST_TOKENS = 400 };

void tablegen_read(Buffer *rows, const Source *source);
void registrations_read(Buffer *rows, const Source *source);

// Each name of the `a::b` that the text starts with. It may be NULL.
void rows_add_namespaces(Buffer *rows, const char *path);

// The field for the line at which a span starts.
const char *rows_line(const Buffer *rows, Span span);

// Adjacent string literals as one text, or NULL if there is none at `*at`. Moves past them.
const char *declared_string(Arena *arena, const Token **at);
