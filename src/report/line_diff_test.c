#include "base/buffer.h"
#include "report/line_diff.h"
#include "testing/testing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 12 };

static const char *random_lines(unsigned *seed) {
    Buffer text = {.arena = arena_permanent()};
    for (int count = rand_r(seed) % MOST_LINES; count > 0; count--)
        buffer_format(&text, "%c\n", 'a' + rand_r(seed) % 4);
    return buffer_text(&text);
}

// The longest common subsequence of one-letter lines, by the textbook table.
static size_t most_common(const char *a, const char *b) {
    size_t table[MOST_LINES + 1][MOST_LINES + 1] = {0};
    const size_t rows = strlen(a) / 2, columns = strlen(b) / 2;
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            table[i + 1][j + 1] = a[2 * i] == b[2 * j]                ? table[i][j] + 1
                                  : table[i][j + 1] > table[i + 1][j] ? table[i][j + 1]
                                                                      : table[i + 1][j];
    return table[rows][columns];
}

// Checks that the diff gives both texts back, and counts the lines that it keeps.
static size_t check_diff(const char *before, const char *after) {
    Buffer old = {.arena = arena_permanent()}, new = old;
    const DiffLines diff = line_diff(old.arena, str_of(before), str_of(after));
    size_t same = 0;
    VEC_EACH(line, &diff) {
        buffer_add_str(&old, line->kind == DIFF_ADDED ? str_of("") : line->text);
        buffer_add_str(&new, line->kind == DIFF_REMOVED ? str_of("") : line->text);
        same += line->kind == DIFF_SAME;
    }
    assert_string_equal(buffer_text(&old), before);
    assert_string_equal(buffer_text(&new), after);
    return same;
}

TEST(is_right_and_shortest) {
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        const char *before = random_lines(&seed), *after = random_lines(&seed);
        assert_int_equal(check_diff(before, after), most_common(before, after));
    }
}

TEST(stays_right_when_everything_differs) {
    Buffer before = {.arena = arena_permanent()}, after = before;
    for (int i = 0; i < 3000; i++) {
        buffer_format(&before, "old %d\n", i);
        buffer_format(&after, "new %d\n", i);
    }
    assert_int_equal(check_diff(buffer_text(&before), buffer_text(&after)), 0);
}

TESTS(RUN(is_right_and_shortest), RUN(stays_right_when_everything_differs))
