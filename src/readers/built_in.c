#include "readers/built_in.h"

#include "base/embedded.h"
#include "base/regex.h"
#include "readers/files/paths.h"

#include <string.h>

#define FOLDER "<built-in>/"
#define EXTENSION ".yaml"

static Str stem_of(const char *name) {
    return (Str){name, strlen(name) - (text_ends_with(name, EXTENSION) ? strlen(EXTENSION) : 0)};
}

static const Yaml *fallback_of(const char *name) {
    const Yaml *all = embedded_yaml("rules/passes/fallbacks.yaml");
    for (size_t i = 0; i < yaml_count(all); i++)
        if (str_is(stem_of(name), yaml_key(all, i)->text))
            return yaml_at(all, i);
    return NULL;
}

const Source *built_in_pipeline(Arena *arena, const char *name, bool falls_back) {
    const Yaml *fallback = falls_back ? fallback_of(name) : NULL;
    const char *stem = fallback ? yaml_get_text(fallback, "use") : str_copy(arena, stem_of(name));
    const EmbeddedFile *file = embedded_file(text_format(arena, "pipelines/%s" EXTENSION, stem));
    if (!file)
        return NULL;
    Source *source = arena_copy(arena, file->source, 1, sizeof *source);
    source->path = text_format(arena, FOLDER "%s" EXTENSION, stem);
    return source;
}

Texts built_in_names(Arena *arena) {
    Texts names = {0};
    for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
        const char *name = path_name(EMBEDDED_FILES[i].source->path);
        if (embedded_is_in(&EMBEDDED_FILES[i], "pipelines/") && text_ends_with(name, EXTENSION))
            VEC_PUSH(arena, &names, str_copy(arena, stem_of(name)));
    }
    return names;
}

static const Yaml *fallback_in(const Pipeline *pipeline) {
    for (size_t i = 0; pipeline && i < pipeline->steps.count; i++) {
        const Source *source = pipeline->steps.items[i].span.source;
        const bool is_built_in = source && text_starts_with(source->path, FOLDER);
        const Yaml *fallback = is_built_in ? fallback_of(path_name(source->path)) : NULL;
        if (fallback)
            return fallback;
    }
    return NULL;
}

bool built_in_has_fallback(const Pipeline *pipeline) { return fallback_in(pipeline); }

bool built_in_falls_back(const Pipeline *pipeline, const Source *module) {
    const Yaml *patterns =
        module ? yaml_get(fallback_in(pipeline), source_is_bytecode(module) ? "bytecode" : "for")
               : NULL;
    RegexMatch match;
    for (size_t i = 0; i < yaml_count(patterns); i++)
        if (regex_find(regex_get(yaml_at(patterns, i)->text, NULL), span_text(span_whole(module)),
                       0, &match))
            return true;
    return false;
}
