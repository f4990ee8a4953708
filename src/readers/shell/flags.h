// One command line of mlir-opt, or of a tool that is built like it.
#pragma once

#include "readers/reader.h"
#include "readers/shell/shell.h"

extern const Syntax FLAGS_SYNTAX;

typedef struct {
    const Word *word; // the pass's flag
    Excerpt name;
    Excerpt value;        // its options, or the textual pipeline
    uint32_t outer_start; // where the word before it ends in the command
} PassFlag;

typedef struct {
    Span span;
    uint32_t lead;
    VEC(PassFlag) passes;
    bool is_textual;    // the one pass flag is `--pass-pipeline`
    Span clash;         // a `--pass-pipeline` among pass flags
    const char *input;  // NULL for standard input
    const char *output; // NULL for standard output
    const char *split_marker;
    Owner owner;
    const char *own_tool; // its name, unless it is mlir-opt or the tool of `--opt`
    int release;          // from the tool's name; 0 for none
    bool has_extras;      // there is more to it than the tool and its passes
    bool allows_unregistered_dialects;
    bool takes_any_root; // `--no-implicit-module`
    bool verifies_diagnostics;
    bool ignores_errors; // `--verify-diagnostics=only-expected`
    bool has_bare_word;
    const Word *surplus;   // a second input, where no flag can be meant to take it; or NULL
    const Word *unquoted;  // one whose parenthesis a shell would reject, or NULL
    VEC(PassFlag) refused; // flags that the linked release does not have
    Texts others;          // the words that are no passes
} Invocation;

// A section of rules/passes/tools.yaml, and whether a name is in one that is a list.
const Yaml *tools_section(const char *name);
bool tools_list(const char *list, const char *name);

// A program's name without its folder and its release: "mlir-opt" for "$bin/mlir-opt-19".
const char *tool_name(Arena *arena, const char *word);

// The anchor that a pass gets as a flag of that release's mlir-opt, or NULL.
const char *implicit_anchor(const char *pass, int release);

// Whether a program of this name runs passes, as `acme-opt` does and `wasm-opt` does not.
bool is_optimizer(const char *name);

// `tool` is NULL for flags alone. `has_input` says whether a pipe or `<` feeds it.
Invocation invocation_read(Arena *arena, const Word *tool, const Word *words, size_t count,
                           bool has_input) __attribute__((nonnull(3)));

// Adds its passes, nested as mlir-opt of that release nests them.
Node *draft_invocation(Draft *draft, const Invocation *invocation, int release);

// For one that is not drafted: its passes are then part of the rest of the file.
void invocation_note_passes(const Reading *reading, const Invocation *invocation);
