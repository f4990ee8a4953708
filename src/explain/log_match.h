// Finds where the entries of rules/logs/ match a log, and fills in their texts.
#pragma once

#include "base/regex.h"
#include "base/yaml_tree.h"

typedef struct {
    const Yaml *entry;
    const Source *log;
    RegexMatch match;
    RegexMatch context; // of the entry's `with`; zeroed when it has none
} LogMatch;

typedef VEC(LogMatch) LogMatches;

// In the order of the entries, and for each in the order of the log.
LogMatches log_matches(Arena *arena, const Source *log);

// A named group, or with "0" the whole match. No place where the group took no part.
Span log_match_span(const LogMatch *match, const char *group);

// The text with each `{name}` filled in from a group or from the catalog. NULL when one of them has
// no value, so that a sentence is left out rather than left with a hole.
const char *log_match_expand(Arena *arena, const LogMatch *match, const char *text);
