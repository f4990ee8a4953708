// What every test file includes: cmocka, golden files, and a way to run the real binary.
//
// Tests run in the repository's root. `./dev test --bless` rewrites the golden files.
#pragma once

#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

// The `main` of a test file.
#define TESTS(...)                                        \
    int main(void) {                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

// Defines a test, and names it in TESTS.
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define RUN(name) cmocka_unit_test(name)

typedef struct {
    int status; // the exit status, or 128 plus the signal
    const char *out;
    const char *err;
} Ran;

// Runs a shell command, with the `passlint` under test first on its PATH, and MLIR's tools next.
Ran test_shell(const char *format, ...) PRINTF(1, 2);

// The same, in a new folder that holds a copy of the files that the patterns match.
Ran test_shell_in_copy(const char *patterns, const char *commands);

const char *test_read(const char *path);

// A new empty folder, which is removed at exit.
const char *test_folder(void);

// Writes a file, and gives its path.
const char *test_write(const char *folder, const char *name, const char *text);

// A number below `bound`. A seed gives the same numbers on every machine.
void test_seed(uint32_t seed);
size_t test_random(size_t bound);

void assert_golden(const char *path, const char *actual);
void assert_contains(const char *text, const char *part);

// The command ended with this status, and printed that.
void assert_ran(Ran ran, int status, const char *part);
