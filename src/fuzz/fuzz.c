// Runs the target that FUZZ_TARGET names for FUZZ_SECONDS, or lists the targets. Time is CPU time,
// so a busy machine neither shortens a run nor makes an input look slow.
#include "fuzz/fuzz.h"

#include "readers/files/paths.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_SECONDS_FOR_AN_INPUT = 20 };

static const FuzzTarget *target;
static double budget;
static size_t runs;

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

void fuzz_require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "expected that %s\n", what);
    abort();
}

void fuzz_check_span(Span span) {
    fuzz_require(!span.source || (span.start <= span.end && span.end <= span.source->length),
                 "a span lies within its file");
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's `--wrap` sets these names
char *__real_path_join(Arena *arena, const char *folder, const char *path);

// Keeps the paths that an input names within testdata/.
char *__wrap_path_join(Arena *arena, const char *folder, const char *path) {
    char *joined = __real_path_join(arena, folder, path);
    const char *up = strstr(joined, "..");
    const bool leaves =
        *joined == '/' || text_starts_with(joined, "..") || (up && strstr(up + 2, ".."));
    return leaves ? text_copy(arena, "absent") : joined;
}
// NOLINTEND(bugprone-reserved-identifier)

int LLVMFuzzerInitialize(__attribute__((unused)) const int *count,
                         __attribute__((unused)) char ***words) {
    const char *name = getenv("FUZZ_TARGET"), *seconds = getenv("FUZZ_SECONDS");
    for (target = FUZZ_TARGETS; target->name && !text_equal(target->name, name); target++)
        if (!name)
            printf("%s %s\n", target->name, path_folder(arena_permanent(), target->path));
    if (!target->name)
        exit(name ? 2 : 0);
    budget = seconds ? strtod(seconds, NULL) : 0;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const double start = cpu_seconds();
    Arena *arena = arena_new();
    Diagnostics errors = {.arena = arena};
    target->run(arena, source_new(arena, target->path, (Str){(const char *)data, size}), &errors);
    VEC_EACH(error, &errors) {
        fuzz_check_span((*error)->span);
        fuzz_require(*(*error)->message, "an error has a message");
    }
    arena_free(arena);
    runs++;
    const double end = cpu_seconds();
    fuzz_require(end - start < MOST_SECONDS_FOR_AN_INPUT, "no input takes long");
    if (budget > 0 && end >= budget) {
        printf("%s %d %zu\n", target->name, (int)end, runs);
        fflush(stdout);
        budget = 0;
        raise(SIGUSR1); // libFuzzer's request to stop
    }
    return 0;
}
