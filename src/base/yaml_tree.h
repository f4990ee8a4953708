// YAML as a tree in which each node knows where it was written.
//
// The accessors take NULL and nodes of the wrong kind, so optional keys need no checks.
#pragma once

#include "base/diagnostic.h"

typedef enum { YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

// Lists and maps are BLOCK or FLOW. A scalar is BLOCK after `|` or `>`.
typedef enum { YAML_PLAIN, YAML_QUOTED, YAML_BLOCK, YAML_FLOW } YamlStyle;

typedef struct Yaml {
    YamlKind kind;
    YamlStyle style;
    const char *text;         // of a scalar
    const struct Yaml *items; // of a list; of a map, each key followed by its value
    uint32_t count;           // of the items of a list, or the keys of a map
    bool is_alias;            // then the span is that of `*name`, and the rest is the anchor's
    Span span;
} Yaml;

// On bad YAML, reports `bad-input` and gives NULL. An empty document is an empty scalar.
const Yaml *yaml_parse(Arena *arena, const Source *source, Diagnostics *errors);

size_t yaml_count(const Yaml *node);
const Yaml *yaml_get(const Yaml *map, const char *key);
const Yaml *yaml_key(const Yaml *map, size_t index);

// An item of a list, or a value of a map.
const Yaml *yaml_at(const Yaml *node, size_t index);

// NULL unless it is a scalar.
const char *yaml_text(const Yaml *node);
const char *yaml_get_text(const Yaml *map, const char *key);
bool yaml_get_flag(const Yaml *map, const char *key);

// The scalars of a list. A lone scalar counts as a list of one.
Texts yaml_texts(Arena *arena, const Yaml *node);

// Whether a scalar, or an item of a list, matches the text as a `*` pattern.
bool yaml_any_matches(const Yaml *patterns, const char *text);

// Reports each key of the map that is not among `keys`, which ends with NULL. `what` names the map
// in the message, as in "a spec". Gives whether all are known.
bool yaml_check_keys(const Yaml *map, const char *const *keys, const char *what,
                     Diagnostics *errors);
