#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file) {
    return strcmp(path, ((const EmbeddedFile *)file)->source->path);
}

const EmbeddedFile *embedded_file(const char *path) {
    return bsearch(path, EMBEDDED_FILES, EMBEDDED_FILE_COUNT, sizeof(EmbeddedFile), compare_path);
}

const Yaml *embedded_yaml(const char *path) {
    const EmbeddedFile *file = embedded_file(path);
    return file ? file->yaml : NULL;
}

bool embedded_is_in(const EmbeddedFile *file, const char *folder) {
    const char *path = file->source->path;
    return text_starts_with(path, folder) && !strchr(path + strlen(folder), '/');
}
