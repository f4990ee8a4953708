#include "readers/files/sieve.h"

#include "readers/code/commands.h"

#include <ctype.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { FILES_FOR_A_THREAD = 128, MOST_THREADS = 16 };

// `mlir-opt` and `$MLIR_OPT`, but not `--options`.
static bool names_an_optimizer(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "-_")); at++)
        if (strncasecmp(at + 1, "opt", 3) == 0 && !isalpha((unsigned char)at[4]))
            return true;
    return false;
}

bool sieve_passes(Reader *reader, const char *text) {
    if (reader == read_cpp)
        return strstr(text, "addPass") || strstr(text, "addNestedPass") ||
               strstr(text, "parsePassPipeline") ||
               (has_run_comment(text, "//") && names_an_optimizer(text));
    if (reader == read_python)
        return strstr(text, "PassManager") || strstr(text, "pm.add(") ||
               strstr(text, "builtin.module(") || names_an_optimizer(text);
    if (reader == read_bazel)
        return strstr(text, "\"-") || strstr(text, "'-");
    if ((reader == read_shell || reader == read_makefile) && strstr(text, ".mlir"))
        return true; // its commands may be in a file that it includes
    const bool reads_commands = reader == read_shell || reader == read_makefile ||
                                reader == read_cmake || reader == read_markdown ||
                                reader == read_lit;
    return !reads_commands || names_an_optimizer(text);
}

// Other YAML is taken only where a key says that it is lighthouse's.
static bool has_telling_words(Reader *reader, const Source *source) {
    if (reader == read_yaml)
        return is_lighthouse(source);
    for (const char *at = source->text; at < source->text + source->length; at += strlen(at) + 1)
        if (sieve_passes(reader, at))
            return true;
    return false;
}

// One that cannot be read may, and the next attempt to read it reports that.
static bool may_hold_something(const char *path) {
    Reader *reader = reader_for_name(path);
    if (reader == read_spec || reader == read_module)
        return true;
    Arena *arena = arena_new();
    const char *reason = NULL;
    const Source *source = source_read_named(arena, path, path, &reason);
    const bool is_so = !source || has_telling_words(reader, source);
    arena_free(arena);
    return is_so;
}

typedef struct {
    const Texts *paths;
    bool *passed;
    atomic_size_t next;
} Sieve;

static void *shake(void *data) {
    Sieve *sieve = data;
    for (size_t at; (at = atomic_fetch_add(&sieve->next, 1)) < sieve->paths->count;)
        sieve->passed[at] = may_hold_something(sieve->paths->items[at]);
    return NULL;
}

Texts sieve_files(Arena *arena, const Texts *paths, size_t jobs) {
    Sieve sieve = {paths, NEW_ARRAY(arena, bool, paths->count), 0};
    size_t unsure = 0, started = 0;
    VEC_EACH(path, paths)
        unsure += reader_for_name(*path) != read_module;
    pthread_t threads[MOST_THREADS];
    while (started + 1 < jobs && started < unsure / FILES_FOR_A_THREAD && started < MOST_THREADS &&
           pthread_create(&threads[started], NULL, shake, &sieve) == 0)
        started++;
    shake(&sieve);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    Texts passed = {0};
    for (size_t i = 0; i < paths->count; i++)
        if (sieve.passed[i])
            VEC_PUSH(arena, &passed, paths->items[i]);
    return passed;
}
