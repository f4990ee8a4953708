// How a pipeline is laid out in its file: a tree of lists whose leaves are the steps.
//
// Every reader builds this tree, and the pipeline is read off it. So one algorithm writes edits
// back into all of them, and a reader only says how its kind of list prints a new item.
#pragma once

#include "base/diagnostic.h"
#include "pipeline/pipeline.h"

typedef struct Node Node;

typedef enum {
    LIST_COMMAS, // a separator stands between two items
    LIST_WORDS,  // space stands before each item, and other words may stand between them
    LIST_LINES,  // each item has lines of its own
} ListShape;

// A step to be printed.
typedef struct {
    const Step *step;
    const char *text;    // how the user wrote it, where it only moves; else NULL
    const char *comment; // what followed it on its line; never NULL
} Piece;

typedef VEC(Piece) Pieces;

typedef struct {
    ListShape shape;
    // Where the file has none to copy. For lines, how much deeper than its list an item is
    // indented.
    const char *separator;

    // Items, or lines without their common indentation. None if a step cannot be printed.
    Texts (*print)(Arena *arena, const Node *list, const Pieces *pieces);

    // Whether the step can be one more item. If not, the whole list is printed anew. NULL: all can.
    bool (*fits)(const Node *list, const Step *step);

    // Changes a step's options where they stand, or gives false. May be NULL.
    bool (*amend)(Arena *arena, const Node *leaf, const Step *step, TextEdits *edits);

    bool hides_names; // a step's span is not its name as MLIR spells it
} Syntax;

struct Node {
    Node *parent;
    VEC(Node *) children;
    size_t id;                       // counts from 0 in the order of the pipeline
    Span span;                       // as an item of its parent
    uint32_t lead;                   // where the space before it starts, among words
    uint32_t outer_start, outer_end; // of a flag: beside it in the command, not in its variable
    const Step *step;                // of a leaf
    const Syntax *syntax;            // of the children; NULL where none can be added
    const Anchor *anchors;
    size_t depth;
    uint32_t inside;    // where a first child would go
    const char *prefix; // the dashes of a flag, or the variable that a call is made on
    int release;        // of the tool that nests these flags
    bool is_permanent;  // it stays when it is emptied
    bool is_borrowed;   // an include or an alias: used whole, or else written out in its place
    bool is_frozen;     // borrowed, and not even a name in it may change
    bool has_no_shell;  // quotes within a word would reach the tool
    bool lacks_root;    // a textual pipeline without its `builtin.module(...)`
    bool needs_root;    // and the command that holds it would reject it
};

// A pipeline that is being read.
typedef struct {
    Arena *arena;
    Diagnostics *errors;
    Node *root;
    Node *open; // the list that takes what is added
    Anchor anchor;
    const char *folder; // for the steps that are added: where their tool would run
    size_t steps;
    bool is_broken; // an error has been reported
} Draft;

typedef struct {
    const Pipeline *pipeline;
    const Node *root;
    VEC(const Node *) leaves; // by the step's index
    size_t node_count;
} Layout;

Draft draft_new(Arena *arena, Diagnostics *errors, const Syntax *syntax, Span span);

// Adds a list and makes it the open one. `anchor` is NULL for one that only groups its items.
Node *draft_open(Draft *draft, const Syntax *syntax, Span span, const Anchor *anchor);
void draft_close(Draft *draft);

// The step's own anchors go below those of the open list. `span` is the whole item.
Node *draft_step(Draft *draft, Step step, Span span);

// A step that stands for code which a reader cannot follow.
Node *draft_opaque(Draft *draft, const char *name, Span span);

// Reports `bad-input`.
Diagnostic *draft_fail(Draft *draft, Span span, const char *format, ...) PRINTF(3, 4);

// NULL after an error.
Layout *draft_finish(const Draft *draft);

// Whether some step below the node is a pass of MLIR or of the project, or a slip of one.
bool node_has_known_pass(Arena *arena, const Node *node);

// The step as it is seen from inside the list.
Step step_within(const Node *list, const Step *step);
