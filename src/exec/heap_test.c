#include "exec/small_blocks.h"
#include "exec/worker.h"
#include "testing/testing.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct {
    unsigned char *bytes;
    size_t size;
} Held;

static bool is_filled(Held held, unsigned char with) {
    for (size_t i = 0; i < held.size; i++)
        if (held.bytes[i] != with)
            return false;
    return true;
}

// It takes more than one mapping, so the range has to grow.
TEST(blocks_are_aligned_and_never_overlap) {
    static Held held[20000];
    test_seed(1);
    for (size_t turn = 0; turn < 4 * COUNT_OF(held); turn++) {
        const size_t at = test_random(COUNT_OF(held)), size = test_random(SMALL_BLOCK_MOST + 1);
        assert_true(is_filled(held[at], (unsigned char)at));
        if (held[at].bytes)
            small_block_free(held[at].bytes);
        unsigned char *bytes = small_block_new(size);
        assert_non_null(bytes);
        assert_int_equal((uintptr_t)bytes % alignof(max_align_t), 0);
        assert_in_range(small_block_size(bytes), size, size + alignof(max_align_t));
        held[at] = (Held){memset(bytes, (unsigned char)at, size), size};
    }
}

TEST(other_blocks_are_not_small) {
    const int local = 0;
    void *block = malloc(32);
    assert_null(small_block_new(SMALL_BLOCK_MOST + 1));
    assert_int_equal(small_block_size(block), 0);
    assert_int_equal(small_block_size(&local), 0);
    assert_int_equal(small_block_size(NULL), 0);
    free(block);
}

static const char *output_of(WorkerBody *body, void *task, Confinement confinement) {
    const WorkerReport report =
        worker_run(arena_permanent(), body, task, (Limits){.confinement = confinement});
    return report.end == WORKER_FINISHED
               ? report.out.data
               : worker_describe(arena_permanent(), report.end, report.code);
}

static void free_after_another(void *is_twice) {
    void *first = small_block_new(40), *second = small_block_new(40);
    small_block_free(first);
    char as_if_free[40];
    memcpy(as_if_free, first, sizeof as_if_free);
    small_block_free(memcpy(second, as_if_free, sizeof as_if_free));
    if (is_twice)
        small_block_free(first);
    printf("freed");
}

TEST(a_second_free_aborts) {
    assert_string_equal(output_of(free_after_another, "twice", CONFINE_PASSES), "aborted");
    assert_string_equal(output_of(free_after_another, NULL, CONFINE_PASSES), "freed");
}

static void say_kind(const void *block) { printf(small_block_size(block) ? "small " : "other "); }

static void *allocate_and_free(void *block) {
    free(block);
    block = malloc(8);
    say_kind(block);
    free(block);
    return NULL;
}

// `older` was allocated before the worker began.
static void use_the_heap(void *older) {
    free(older);
    char *text = strdup("kept");
    for (size_t size = 8; size <= 2048; size *= 16) {
        char *larger = realloc(text, size);
        text = larger ? larger : text;
        say_kind(text);
    }
    printf("%s ", text);
    free(text);
    pthread_t thread;
    pthread_create(&thread, NULL, allocate_and_free, malloc(8));
    pthread_join(thread, NULL);
}

TEST(only_a_worker_for_passes_with_one_thread_uses_small_blocks) {
#ifdef __SANITIZE_ADDRESS__
    skip(); // malloc is the sanitizer's
#endif
    void *older = malloc(8);
    assert_string_equal(output_of(use_the_heap, older, CONFINE_PASSES),
                        "small small other kept other ");
    assert_string_equal(output_of(use_the_heap, older, CONFINE_PROGRAM),
                        "other other other kept other ");
    free(older);
}

static void run_out(void *task) {
    (void)task;
    printf("ran "); // the buffer is allocated while there is memory
    setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 20, 1 << 20});
    void *last = NULL;
    for (void *block; (block = small_block_new(SMALL_BLOCK_MOST));)
        last = block;
    small_block_free(last);
    printf(small_block_new(SMALL_BLOCK_MOST) == last ? "out, and reused" : "out");
}

TEST(the_limit_on_memory_holds) {
    small_block_free(small_block_new(SMALL_BLOCK_MOST));
    assert_string_equal(output_of(run_out, NULL, CONFINE_PASSES), "ran out, and reused");
}

TEST(a_preloaded_malloc_gets_its_own_blocks_back) {
#ifdef __SANITIZE_ADDRESS__
    skip(); // it lets no library come before its own
#endif
    assert_ran(test_shell("MALLOC_CHECK_=3 LD_PRELOAD=libc_malloc_debug.so.0 passlint check "
                          "testdata/run/squares.passlint.yaml"),
               0, "no findings");
}

TESTS(RUN(blocks_are_aligned_and_never_overlap), RUN(other_blocks_are_not_small),
      RUN(a_second_free_aborts), RUN(only_a_worker_for_passes_with_one_thread_uses_small_blocks),
      RUN(the_limit_on_memory_holds), RUN(a_preloaded_malloc_gets_its_own_blocks_back))
