#include "readers/reader.h"

#include "base/regex.h"
#include "readers/built_in.h"
#include "readers/files/paths.h"
#include "readers/files/sieve.h"
#include "readers/included.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    const char *pattern;
    Reader *reader;
} Choice;

static const Choice BY_NAME[] = {
    {"?*.passlint.yaml", read_spec},
    {"?*.passlint.yml", read_spec},
    {"*.yaml", read_yaml},
    {"*.yml", read_yaml},
    {"*.mlir", read_module},
    {"*.mlirbc", read_module},
    {"*.sh", read_shell},
    {"*.bash", read_shell},
    {"*.test", read_lit},
    {"*.lit", read_lit},
    {"Makefile", read_makefile},
    {"GNUmakefile", read_makefile},
    {"*.mk", read_makefile},
    {"CMakeLists.txt", read_cmake},
    {"*.cmake", read_cmake},
    {"*.md", read_markdown},
    {"*.c", read_cpp},
    {"*.cpp", read_cpp},
    {"*.cc", read_cpp},
    {"*.cxx", read_cpp},
    {"*.h", read_cpp},
    {"*.hpp", read_cpp},
    {"*.py", read_python},
    {"BUILD.bazel", read_bazel},
    {"*.bzl", read_bazel},
};

// The first that matches. A module comes early, since its comments may hold anything.
static const Choice BY_TEXT[] = {
    {"\\AML\\xEFR|^\\s*// "
     "*RUN:|mlir_reproducer:|^\\s*(func\\.func|llvm\\.func|module)\\s[^\\n]*[{(]",
     read_module},
    {"^[{ ]*\"?(version|passes|pipeline|Pipeline)\"?:", read_yaml},
    {"\\A#!.*sh\\b", read_shell},
    {"\\bPassManager\\.parse\\(|\\bpm\\.add\\(", read_python},
    {"(\\.|->)add(Nested)?Pass[(<]", read_cpp},
    {"\\A\\s*(-|[\"']?(builtin\\.module|any)\\s*\\()|^(?:[^/\\n]|/(?!/"
     "))*\\S-opt\\S*\\s",
     read_pasted},
};

Reader *reader_for_name(const char *path) {
    if (text_equal(path_name(path), "BUILD")) // in lower case it is a script or a folder
        return read_bazel;
    for (size_t i = 0; i < COUNT_OF(BY_NAME); i++)
        if (fnmatch(BY_NAME[i].pattern, path_name(path), FNM_CASEFOLD) == 0)
            return BY_NAME[i].reader;
    return NULL;
}

Reader *reader_for(const Source *source, Reader *otherwise) {
    if (reader_for_name(source->path))
        return reader_for_name(source->path);
    const Str head = {source->text, source->length < 1 << 16 ? source->length : 1 << 16};
    RegexMatch match;
    for (size_t i = 0; i < COUNT_OF(BY_TEXT); i++)
        if (regex_find(regex_get(BY_TEXT[i].pattern, NULL), head, 0, &match))
            return BY_TEXT[i].reader;
    return otherwise;
}

const Source *reading_edited(const Reading *reading, const Source *source) {
    Arena *arena = reading->arena;
    for (size_t i = 0; reading->changes && i < reading->changes->count; i++) {
        const FileChange *change = &reading->changes->items[i];
        if (change->before->length == source->length &&
            text_equal(path_identity(arena, change->before->path),
                       path_identity(arena, source->path)))
            return source_around(arena, source->path, span_text(span_whole(change->after)));
    }
    return source;
}

const Source *reading_open(Reading *reading, const char *path, const char **reason) {
    const Source *source = map_get(reading->files, str_of(path));
    if (!source && (source = source_read_named(reading->arena, path, reading->holder, reason))) {
        source = reading_edited(reading, source);
        map_put(reading->files, str_of(path), source);
        map_put(reading->files, str_of(source->path), source);
    }
    return source;
}

const Source *reading_open_text(Reading *reading, const char *path) {
    const char *reason = NULL;
    const Source *source = reading_open(reading, path, &reason);
    if (!source)
        diagnostic_bad_input(reading->errors, (Span){0}, "cannot read `%s`: %s", path, reason);
    return source;
}

void reading_note(const Reading *reading, Str text) {
    if (!reading->rest)
        return;
    buffer_add_str(reading->rest, text);
    buffer_add_char(reading->rest, '\n');
}

void reading_add(Reading *reading, const Draft *draft, Found found) {
    found.layout = draft_finish(draft);
    if (!found.layout)
        return;
    found.pair.pipeline = found.layout->pipeline;
    VEC_PUSH(reading->arena, &reading->founds, found);
}

void reading_skip(Reading *reading, Skip skip) {
    VEC_PUSH(reading->arena, &reading->founds, (Found){.skip = skip});
}

// YAML and MLIR take such line ends. No shell does, and neither does lit.
static bool has_only_returns(Reader *reader, const Source *source) {
    if (reader == read_spec || reader == read_yaml || source->line_count > 1)
        return false;
    const char *end = strchr(source->text, '\r');
    return end && end[1] && (reader != read_module || strstr(source->text, "RUN:"));
}

Founds reading_run(Reading reading, Reader *reader, const Source *source) {
    const IncludedFiles *included = NULL;
    reading.founds = (Founds){0};
    if (path_is_on_disk(source->path) ||
        (!reading.holder && !text_equal(source->path, COMMAND_LINE)))
        reading.holder = source->path;
    map_put(reading.files, str_of(source->path), source);
    if (reader != read_module && source->length > READER_MOST_BYTES)
        diagnostic_bad_input(reading.errors, (Span){0},
                             "`%s` is larger than the limit of 8 MiB for a file of pipelines",
                             source->path);
    else if (has_only_returns(reader, source))
        diagnostic_bad_input(reading.errors, (Span){0},
                             "the lines of `%s` end with CR alone; save it with LF or CRLF",
                             source->path);
    else if (reader != read_module && strlen(source->text) < source->length)
        diagnostic_bad_input(reading.errors,
                             span_of(source, strlen(source->text), strlen(source->text) + 1),
                             "the file holds a NUL byte, so it is not text");
    else if (reading.rest || sieve_passes(reader, source->text))
        included = reading_with_includes(&reading, reader, source);
    for (size_t i = 0; i < reading.founds.count; i++) {
        Found *found = &reading.founds.items[i];
        const Home home = {reader,        source,         reading.release, i,
                           found->layout, reading.holder, included,        reading.falls_back};
        if (found->layout)
            found->pair.home = arena_copy(reading.arena, &home, 1, sizeof home);
    }
    return reading.founds;
}

bool reading_needs_fallback(Reading *reading, const Pipeline *pipeline, const Texts *modules) {
    if (reading->falls_back || !built_in_has_fallback(pipeline))
        return false;
    const char *reason = NULL;
    VEC_EACH(path, modules)
        if (built_in_falls_back(pipeline, reading_open(reading, *path, &reason)))
            return true;
    return false;
}
