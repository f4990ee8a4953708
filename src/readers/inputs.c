// From the command line to pairs: which files are read, by which reader, and what `-p` names.
#include "base/allowed.h"
#include "base/regex.h"
#include "catalog/releases.h"
#include "readers/built_in.h"
#include "readers/files/paths.h"
#include "readers/files/sieve.h"
#include "readers/files/walk.h"
#include "readers/given.h"
#include "readers/pairing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    bool is_named;     // on the command line, and not found in a folder
    bool is_bystander; // a spec that is checked only if it uses a changed file
    Founds founds;
    Diagnostics errors;
} File;

typedef VEC(File) Files;

typedef struct {
    Arena *arena;
    Files files;
    Map seen;
} Listing;

static void list_file(Listing *listing, File file) {
    const Str identity = str_of(path_identity(listing->arena, file.path));
    file.errors.arena = listing->arena;
    if (!map_get(&listing->seen, identity))
        VEC_PUSH(listing->arena, &listing->files, file);
    map_put(&listing->seen, identity, file.path);
}

static void list_path(Listing *listing, const Request *request, const char *path,
                      Diagnostics *errors) {
    Texts paths = {0};
    if (path_is_folder(path) &&
        !(request->is_changed && refusal_to_read(listing->arena, path, path)))
        paths = walk_folder(listing->arena, path, request, errors);
    else if (!request->is_changed && !request->is_open)
        list_file(listing, (File){path, .is_named = true});
    else if (request->is_open && !(request->is_excluded && request->is_excluded(path)))
        list_file(listing, (File){.path = path});
    else if (reader_for_name(path) && path_is_file(path) &&
             !(request->is_excluded && request->is_excluded(path)))
        VEC_PUSH(listing->arena, &paths, path);
    paths = sieve_files(listing->arena, &paths, request->jobs);
    VEC_EACH(found, &paths)
        list_file(listing, (File){.path = *found});
}

static Files list_files(Arena *arena, const Request *request, Diagnostics *errors) {
    Listing listing = {arena, .seen.arena = arena};
    VEC_EACH(path, &request->paths)
        list_path(&listing, request, *path, errors);
    if (!request->paths.count && !request->pipeline && !request->is_changed)
        list_path(&listing, request, ".", errors);
    Diagnostics unreported = {.arena = arena};
    const Texts all =
        request->is_changed ? walk_folder(arena, ".", request, &unreported) : (Texts){0};
    VEC_EACH(path, &all)
        if (reader_for_name(*path) == read_spec)
            list_file(&listing, (File){*path, .is_bystander = true});
    return listing.files;
}

static bool is_among(Arena *arena, const Map *identities, const char *path) {
    return path && map_get(identities, str_of(path_identity(arena, path)));
}

// `opened` holds the spec and what it includes.
static bool uses_changed(Arena *arena, const File *file, const Map *opened,
                         const Request *request) {
    Map changed = {.arena = arena};
    VEC_EACH(path, &request->paths)
        map_put(&changed, str_of(path_identity(arena, *path)), *path);
    bool is_so = false;
    for (size_t i = 0; i < opened->capacity; i++)
        is_so |= opened->entries[i].key.data &&
                 is_among(arena, &changed, ((const Source *)opened->entries[i].value)->path);
    VEC_EACH(found, &file->founds) {
        is_so |= is_among(arena, &changed, found->expected);
        VEC_EACH(value, &found->pair.given.arguments)
            is_so |= is_among(arena, &changed, value->path);
        VEC_EACH(value, &found->pair.given.results)
            is_so |= is_among(arena, &changed, value->path);
        VEC_EACH(module, &found->modules)
            is_so |= is_among(arena, &changed, *module);
    }
    return is_so;
}

// An editor also holds notes, and the YAML of other tools.
static bool is_for_passlint(Reader *reader, const Source *source) {
    if (reader == read_yaml)
        return is_lighthouse(source) || regex_test("^[{ ]?\"?passes\"?:", source->text) ||
               (regex_test("^inputs:", source->text) && regex_test("^pipeline:", source->text));
    if (reader == read_pasted)
        return regex_test("\\bbuiltin\\.module\\s*\\(|\\w-opt(-\\d+)?\\s|\\A\\s*--[a-z]",
                          source->text);
    return reader != NULL;
}

static void read_file(Reading reading, const Request *request, File *file, const Found *given) {
    reading.errors = &file->errors;
    reading.holder = file->is_named ? NULL : file->path;
    const int stated = request->release_of ? request->release_of(file->path) : 0;
    reading.release = reading.release || stated > RELEASE_LINKED ? reading.release : stated;
    Reader *by_name = reader_for_name(file->path);
    if (given && !file->is_named && by_name != read_module)
        return;
    const Source *source = reading_open_text(&reading, file->path);
    if (!source)
        return;
    if (request->is_open && !is_for_passlint(reader_for(source, NULL), source))
        return;
    Reader *reader = reader_for(source, read_module);
    if (given && (reader == read_module || reader == read_pasted)) {
        VEC_PUSH(reading.arena, &file->founds, (Found){0});
        VEC_PUSH(reading.arena, &file->founds.items->modules, source->path);
        return;
    }
    file->founds = reading_run(reading, reader, source);
    if (file->is_named && !file->founds.count && !file->errors.count)
        diagnostic_bad_input(&file->errors, (Span){0}, "found no pipeline in `%s`", source->path)
            ->help = "docs/inputs.md lists the forms that passlint reads";
}

static void read_bystander(Reading reading, const Request *request, File *file) {
    Map opened = {.arena = reading.arena};
    reading.files = &opened;
    read_file(reading, request, file, NULL);
    if (!uses_changed(reading.arena, file, &opened, request))
        file->founds.count = file->errors.count = 0;
}

// The pipeline of `-p`, and the same with the fallbacks of built-in pipelines.
typedef struct {
    const Found *usual;
    const Found *fallback; // NULL if it has none
} Given;

static Given read_given(Reading reading, const char *value) {
    Given given = {.usual = value ? given_pipeline(reading, value, "", COMMAND_LINE) : NULL};
    reading.falls_back = true;
    if (given.usual && built_in_has_fallback(given.usual->pair.pipeline))
        given.fallback = given_pipeline(reading, value, "", COMMAND_LINE);
    return given;
}

// The modules that a file names, with the pipeline of `-p`.
static Found with_pipeline(Reading *reading, const Found *found, const Given *both_ways) {
    if (found->skip.reason && !found->layout)
        return *found;
    const Found *given =
        reading_needs_fallback(reading, both_ways->usual->pair.pipeline, &found->modules)
            ? both_ways->fallback
            : both_ways->usual;
    Found both = *given;
    both.modules = found->modules;
    both.modules_span = found->modules_span;
    if (found->layout) {
        both.pair.target = given->pair.target ? given->pair.target : found->pair.target;
        both.pair.entry = found->pair.entry;
        both.pair.given = found->pair.given;
        both.expected = found->expected;
        both.expected_span = found->expected_span;
    }
    return both;
}

// Also those that this shard or a skipped test leaves unread.
static void record_named_files(const Files *files) {
    VEC_EACH(file, files) {
        VEC_EACH(found, &file->founds) {
            VEC_EACH(module, &found->modules)
                record_input(*module);
            if (found->expected)
                record_input(found->expected);
        }
    }
}

// The modules that have a pipeline, and so are not checked once more alone.
static Map paired_modules(Arena *arena, const Files *files) {
    Map paired = {.arena = arena};
    VEC_EACH(file, files)
        VEC_EACH(found, &file->founds)
            for (size_t i = 0; found->layout && i < found->modules.count; i++)
                map_put(&paired, str_of(path_identity(arena, found->modules.items[i])), found);
    return paired;
}

static void add_file(Reading *reading, const Request *request, const File *file, const Given *given,
                     Inputs *inputs) {
    diagnostics_append(reading->errors, &file->errors, NULL);
    reading->holder = file->path;
    VEC_EACH(found, &file->founds) {
        Found used = given->usual ? with_pipeline(reading, found, given) : *found;
        if (!used.layout && !file->is_named) { // it may be for any tool, or an input of a test
            used.owner = OWNER_OTHER;
            used.split_marker = SPLIT_MARKER;
            used.verifies_diagnostics = true;
        }
        pairing_add(reading, request, &used, inputs);
    }
}

static bool parse_shard(const char *text, size_t *index, size_t *count) {
    if (!regex_test("\\A\\d{1,6}/\\d{1,6}\\z", text))
        return false;
    *index = strtoul(text, NULL, 10);
    *count = strtoul(strchr(text, '/') + 1, NULL, 10);
    return *index >= 1 && *index <= *count;
}

// The files that a commit changes were not chosen by the user, and may be links to anywhere.
void request_allow_paths(const Request *request) {
    VEC_EACH(path, &request->allowed_paths)
        allow_reading_and_writing(*path);
    for (size_t i = 0; !request->is_changed && i < request->paths.count; i++) {
        allow_reading(request->paths.items[i]);
        allow_folder_of(request->paths.items[i]);
    }
}

Inputs inputs_read(Arena *arena, const Request *request, Diagnostics *errors) {
    Inputs inputs = {0};
    Map sources = {.arena = arena};
    Reading reading = {arena, errors, .files = &sources, .release = request->release};
    size_t shard = 1, shards = 1, turn = 0;
    if (request->shard && !parse_shard(request->shard, &shard, &shards)) {
        diagnostic_bad_input(errors, (Span){0}, "`--shard` takes K/N with K from 1 to N, not `%s`",
                             request->shard);
        return inputs;
    }

    const Given both_ways = read_given(reading, request->pipeline);
    const Found *given = both_ways.usual;
    if (request->pipeline && !given)
        return inputs;
    reading.holder = given ? given->pair.home->holder : NULL;
    if (given && !request->paths.count)
        pairing_add(&reading, request, given, &inputs);
    const Files files = list_files(arena, request, errors);
    VEC_EACH(file, &files)
        if (file->is_bystander)
            read_bystander(reading, request, file);
        else
            read_file(reading, request, file, given);
    record_named_files(&files);
    const Map paired = paired_modules(arena, &files);
    VEC_EACH(file, &files) {
        const Found *only = file->founds.count == 1 ? file->founds.items : NULL;
        if (only && !only->layout && only->modules.count && is_among(arena, &paired, file->path))
            continue;
        if ((file->founds.count || file->errors.count) && turn++ % shards == shard - 1)
            add_file(&reading, request, file, &both_ways, &inputs);
    }
    return inputs;
}
