// The files under rules/, pipelines/ and src/explain/page/, compiled into the binary with their
// YAML already parsed, so start-up reads nothing. `tools/embed.c` writes the table.
#pragma once

#include "base/yaml_tree.h"

typedef struct {
    const Source *source; // its path is relative to the repository, as in "rules/kernel-race.yaml"
    const Yaml *yaml;     // NULL for a file that is not YAML
} EmbeddedFile;

// Sorted by path.
extern const EmbeddedFile EMBEDDED_FILES[];
extern const size_t EMBEDDED_FILE_COUNT;

// NULL when there is no such file.
const EmbeddedFile *embedded_file(const char *path);
const Yaml *embedded_yaml(const char *path);

// Whether the file lies directly in the folder, given as "rules/".
bool embedded_is_in(const EmbeddedFile *file, const char *folder);
