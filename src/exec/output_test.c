#include "exec/output.h"
#include "testing/testing.h"

static const char *exactly(const char *actual, const char *expected) {
    return output_difference(arena_permanent(), actual, expected, (Tolerance){0});
}

static const char *roughly(const char *actual, const char *expected) {
    return output_difference(arena_permanent(), actual, expected, (Tolerance){1e-4, 1e-5});
}

TEST(addresses_and_spacing_do_not_count) {
    assert_null(exactly("base@ = 0x55d1c0 rank = 1\n[1,  2]\n", " base@ = 0x0 rank = 1 [1,\r\n2]"));
    assert_null(exactly("", "\n"));
}

TEST(digits_and_the_presence_of_space_count) {
    assert_non_null(exactly("1.0", "1"));
    assert_non_null(exactly("1 2", "12"));
    assert_non_null(exactly("a b", "ab"));
    assert_non_null(exactly("0x10", "16"));
}

TEST(the_first_difference_is_described) {
    assert_string_equal(exactly("1\n( 2, 5 )\n", "1\n( 2, 3 )\n"),
                        "line 2 is `( 2, 5 )`, not `( 2, 3 )`");
    assert_string_equal(exactly("1\n", "1\n2\n"), "the output ends before `2`");
    assert_string_equal(exactly("1\n2\n", "1\n"), "line 2 is `2`, where the output should end");
}

TEST(a_long_line_is_cut_around_the_difference) {
    Arena *arena = arena_permanent();
    const char *text = exactly(text_format(arena, "%0200d 7 %0200d", 0, 0),
                               text_format(arena, "%0200d 8 %0200d", 0, 0));
    assert_contains(text, "`...00000000000000000000000 7 0");
    assert_contains(text, "0...`, not");
}

TEST(floats_may_differ_within_the_tolerance) {
    assert_null(roughly("[1.00001, 3, -0, nan, 123456]", "[1, 2.99999, 1e-09, -nan, 123457]"));
    assert_non_null(roughly("1.001", "1"));
    assert_non_null(roughly("inf", "-inf"));
    assert_non_null(roughly("nan", "1.5"));
}

TEST(integers_must_be_equal) {
    assert_non_null(roughly("50000", "50001"));
    assert_non_null(roughly("10000000", "10000001"));
}

TESTS(RUN(addresses_and_spacing_do_not_count), RUN(digits_and_the_presence_of_space_count),
      RUN(the_first_difference_is_described), RUN(a_long_line_is_cut_around_the_difference),
      RUN(floats_may_differ_within_the_tolerance), RUN(integers_must_be_equal))
