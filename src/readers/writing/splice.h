// What the shapes of list share as a plan is turned into edits of the text.
#pragma once

#include "readers/writing/plan.h"

typedef struct {
    const Plan *plan;
    Arena *arena;
    Manner manner;
    TextEdits *edits;
    bool is_sound;
} Splicer;

// These two take offsets in the file of `near`.
void splice_edit(Splicer *splicer, const Node *near, size_t start, size_t end, const char *text);
char *node_text(Arena *arena, const Node *near, size_t start, size_t end);

// What is inserted before a list's item, or at its end.
const Pieces *plan_gap(const Plan *plan, const Node *list, size_t index);
bool plan_keeps(const Plan *plan, const Node *node);

char *splice_printed(Splicer *splicer, const Node *list, const Pieces *pieces,
                     const char *separator);

// The line at an offset in the node's file, without a byte-order mark, and where the next starts.
Span node_line_at(const Node *node, uint32_t offset);
uint32_t node_next_line(const Node *node, uint32_t offset);

// As much space as stands before the node on its line.
char *node_indent(Arena *arena, const Node *node);
void splice_drop_lines(Splicer *splicer, const Node *node);

// Each adds and removes the items of one list, and leaves those that stay as they are.
void splice_lines(Splicer *splicer, const Node *list);
void splice_words(Splicer *splicer, const Node *list);
void splice_commas(Splicer *splicer, const Node *list);

// The same for a list with one item on each line. Gives whether it is one.
bool splice_rows(Splicer *splicer, const Node *list);

// Prints the whole list anew if some step cannot be an item of it. Gives whether it did.
bool splice_reprint_words(Splicer *splicer, const Node *list);
