#include "readers/given.h"

#include "base/regex.h"
#include "catalog/catalog.h"
#include "readers/built_in.h"
#include "readers/files/paths.h"

#include <stdlib.h>
#include <string.h>

// So that a file which is missing is not taken for an unknown pass.
static bool looks_like_a_path(const char *value) {
    return regex_test("\\A[^-\\s(){}=,][^(){}=,\\n]*\\z", value) && !strstr(value, " -") &&
           (strchr(value, '/') || regex_test("\\.\\w+(:\\d+)?\\z", value));
}

// Takes the line off "FILE:LINE". 0 for none.
static uint32_t split_line(Arena *arena, const char **path) {
    RegexMatch match;
    if (path_is_file(*path) ||
        !regex_find(regex_get("\\A(.+):(\\d+)\\z", NULL), str_of(*path), 0, &match))
        return 0;
    *path = str_copy(arena, match.groups[1]);
    return (uint32_t)strtoul(match.groups[2].data, NULL, 10);
}

// `-p "$(cat FILE)"` brings the file's byte-order mark along.
static Founds read_text(Reading reading, const char *value, const char *origin) {
    const char *reason = NULL;
    const Source *source =
        source_decode(reading.arena, origin, str_of(text_copy(reading.arena, value)), &reason);
    if (!source)
        diagnostic_bad_input(reading.errors, (Span){0}, "cannot read the pipeline: %s", reason);
    return source ? reading_run(reading, read_pasted, source) : (Founds){0};
}

static Founds read_value(Reading reading, const char *value, const char *path, const char *origin) {
    const bool is_file = path_is_file(path) && !catalog_find(value);
    const Source *source =
        is_file ? NULL : built_in_pipeline(reading.arena, value, reading.falls_back);
    if (source)
        return reading_run(reading, read_spec, source);
    if (!is_file && !text_equal(value, "-") && !looks_like_a_path(value))
        return read_text(reading, value, origin);
    source = reading_open_text(&reading, path);
    return source ? reading_run(reading, reader_for(source, read_pasted), source) : (Founds){0};
}

static uint32_t last_line(const Found *found) {
    const Span span = found->pair.pipeline->span;
    return source_line_number(span.source, span.end);
}

const Found *given_pipeline(Reading reading, const char *value, const char *folder,
                            const char *origin) {
    const size_t errors = reading.errors->count;
    const char *path = path_join(reading.arena, folder, value);
    const uint32_t line = split_line(reading.arena, &path);
    const Founds founds = read_value(reading, value, path, origin);
    const Found *chosen = NULL;
    VEC_EACH(found, &founds) {
        if (!found->layout || (line && (chosen || last_line(found) < line)))
            continue;
        if (chosen && !pipelines_equal(chosen->pair.pipeline, found->pair.pipeline)) {
            diagnostic_bad_input(reading.errors, found->pair.pipeline->span,
                                 "expected one pipeline in this file, and this is a second")
                ->help = text_format(reading.arena, "choose one by its line, as in `%s:%u`", value,
                                     last_line(found));
            return NULL;
        }
        chosen = chosen ? chosen : found;
    }
    if (!chosen && reading.errors->count == errors)
        diagnostic_bad_input(reading.errors, (Span){0}, "found no pipeline in `%s`", value);
    return chosen;
}

Pair pipeline_named(Arena *arena, const char *value, const char *folder, Span span, bool falls_back,
                    Diagnostics *errors) {
    Map files = {.arena = arena};
    const size_t before = errors->count;
    const char *origin =
        span.source ? text_format(arena, "<pipeline in %s>", span.source->path) : COMMAND_LINE;
    const Found *found = given_pipeline((Reading){arena, errors, .files = &files,
                                                  .holder = span.source ? span.source->path : NULL,
                                                  .falls_back = falls_back},
                                        value, folder, origin);
    for (size_t i = before; i < errors->count; i++)
        if (!errors->items[i]->span.source)
            errors->items[i]->span = span;
    return found ? found->pair : (Pair){0};
}
