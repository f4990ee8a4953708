// The rules, each loaded from its YAML file: what it is called, how bad it is and what it says.
#pragma once

#include "base/yaml_tree.h"

typedef struct {
    const char *id;
    Severity severity;
    const Yaml *yaml; // the whole file
} Rule;

typedef VEC(Rule) Rules;

// The built-in rules, sorted by id, then any that were added.
const Rules *rules_all(void);
void rules_add(const Yaml *yaml);

// NULL when there is no such rule.
const Rule *rule_find(const char *id);

// A value for `{name}` in a rule's text.
typedef struct {
    const char *name;
    const char *value;
} Capture;

#define CAPTURES(...) ((const Capture[]){__VA_ARGS__, {NULL, NULL}})

// Fills in the captures, which may be NULL. Braces around anything else stay as they are.
char *rule_expand(Arena *arena, const char *text, const Capture *captures);

// Adds a diagnostic from the entry `variant` of the rule's `messages`, which has a `message` and
// may have a `label`, a `note`, a `help` and a `severity`.
Diagnostic *rule_report(Diagnostics *list, const char *id, const char *variant, Span span,
                        const Capture *captures);

// An entry of the rule's `phrases`, for related places, notes and help that only some findings
// have.
char *rule_phrase(Arena *arena, const char *id, const char *phrase, const Capture *captures);

// Adds a phrase as a related place, or as a note when the span is no place.
void rule_relate(Diagnostics *list, Diagnostic *diagnostic, const char *phrase, Span span,
                 const Capture *captures);
