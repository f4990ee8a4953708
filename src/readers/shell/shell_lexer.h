// What the two halves of the shell's lexer share: words.c splits, and variables.c expands.
#pragma once

#include "readers/shell/words.h"

typedef struct {
    Excerpt text;
    VEC(Word) items; // of an array
    bool is_array;
    Decoded growing; // holds `text`, and `+=` adds to it
} Variable;

typedef struct {
    const char *name;
    size_t depth;
} Assignment;

typedef struct {
    Arena *arena;
    Excerpt script;
    size_t at;
    Map variables;
    size_t expanded;
    size_t depth;                // of branches and loops
    VEC(Assignment) in_branches; // what those that are open have set
    bool is_chained;             // `&&` or `||` stands before the command, so it may not run
    ShellCommands commands;
    ShellCommand command;
    Decoded value; // of the word that is being read
    Span span;     // of that word; no place between words
    uint32_t previous_end;
    char redirection;     // `<` or `>` before the next word; `2` to drop it; `h` for `<<`
    const char *here_end; // the line that ends a pending here-document
} Lexer;

static inline char peek(const Lexer *lexer, size_t ahead) {
    return excerpt_at(lexer->script, lexer->at + ahead);
}

static inline uint32_t here(const Lexer *lexer) { return excerpt_offset(lexer->script, lexer->at); }

// Stretches the word that is being read over a byte of the file.
void lexer_touch(Lexer *lexer, uint32_t offset);
void lexer_end_word(Lexer *lexer);

// Reads a `$` or a backquote. Gives whether it was an array, which takes a closing quote with it.
bool lexer_expand(Lexer *lexer, bool splits);

// The length of "NAME=" or "NAME+=" at the start of the text, or 0.
size_t assignment_length(Excerpt text);
void lexer_assign(Lexer *lexer, Excerpt word, Variable value);

// What a branch has set is unknown after it.
void lexer_leave_branch(Lexer *lexer);

// Takes keywords and assignments off the front of the command.
void lexer_read_prefix(Lexer *lexer);
