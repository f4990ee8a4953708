// A module as matchers see it. Each part is worked out when a matcher first asks for it, and all
// the rules share it.
#pragma once

#include "analysis/analysis.h"
#include "lint/lint.h"

// The nodes of a module lie in one array, in the order of the text.
typedef struct OpNode {
    MlirOperation op;
    const char *name;
    Place place;
    const struct OpNode *parent;
    const struct OpNode *previous; // in its block
    const struct OpNode *next;
    const struct OpNode *end; // past the last op within it
} OpNode;

typedef struct MatchModule MatchModule;

MatchModule *match_module_new(Arena *arena, const Module *module);

// The top op, which holds all the others.
const OpNode *match_module_ops(MatchModule *module);

// NULL for a null op.
const OpNode *match_module_node(MatchModule *module, MlirOperation op);

// The op that the symbol reference in this attribute names, or NULL.
const OpNode *match_module_symbol(MatchModule *module, const OpNode *user, const char *attribute);

// The analysis needs ops that MLIR has verified, which those from the user's own tool may not be.
bool match_module_has_facts(const MatchModule *module);

// What holds where `user` takes the value, or with NULL anywhere. Of a value that the analysis did
// not reach, nothing is known.
ValueFacts match_module_facts(MatchModule *module, MlirValue value, const OpNode *user);

// Where an op's name is written, and all of its text, which is no place in bytecode.
Span match_module_place(const MatchModule *module, const OpNode *node);
Span match_module_extent(MatchModule *module, const OpNode *node);

// "%sum", as the text has it. "%_" for a value with no name there.
const char *match_module_name(MatchModule *module, MlirValue value);

// The op that defines a value, or whose region takes it as an argument.
const OpNode *match_module_owner(MatchModule *module, MlirValue value);
