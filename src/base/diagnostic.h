// Findings. They are stored, sorted and only then printed, so any format can show them.
#pragma once

#include "base/map.h"
#include "base/source.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// The rule id of input that passlint cannot work with. It makes the exit status 2.
#define RULE_BAD_INPUT "bad-input"

typedef struct {
    Span span;
    const char *message;
} Related;

typedef struct {
    const char *rule;
    Severity severity;
    const char *message;
    Span span;
    const char *label; // shown under the span; may be NULL
    VEC(Related) related;
    Texts notes;
    const char *help; // may be NULL
    TextEdits fix;    // a change to the module's text that removes the fault
    const char *fix_description;
    bool fix_is_unsafe; // it may change what the program means
} Diagnostic;

// Start one with `Diagnostics list = {.arena = arena};`.
typedef struct {
    Arena *arena;
    Diagnostic **items;
    size_t count;
    size_t capacity;
} Diagnostics;

const char *severity_name(Severity severity);
bool severity_parse(const char *name, Severity *severity);

Diagnostic *diagnostic_add(Diagnostics *list, const char *rule, Severity severity, Span span,
                           const char *format, ...) PRINTF(5, 6);
Diagnostic *diagnostic_bad_input(Diagnostics *list, Span span, const char *format, ...)
    PRINTF(3, 4);

// Appends deep copies. `sources` maps each Source address to the Source that the copies use; one
// that it lacks is copied and entered. With NULL, the copies share the sources.
void diagnostics_append(Diagnostics *list, const Diagnostics *more, Map *sources);

// Orders by file, place and rule, and drops repeats.
void diagnostics_sort(Diagnostics *list);

size_t diagnostics_count(const Diagnostics *list, Severity severity);
const Diagnostic *diagnostics_find(const Diagnostics *list, const char *rule);
