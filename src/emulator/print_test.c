#include "base/map.h"
#include "emulator/print.h"
#include "testing/testing.h"

static const char *formatted(const char *format, Str arguments, bool has_wide_slots) {
    Buffer out = {.arena = arena_permanent()};
    device_format(&out, format, arguments, has_wide_slots);
    return buffer_text(&out);
}

TEST(nvidia_aligns_each_argument_to_its_size) {
    const struct {
        int32_t small;
        double real;
        int32_t letter, negative;
        const char *text;
    } arguments = {7, 0.5, 'x', -1, "yes"};
    assert_string_equal(formatted("%03d %.2f %c %u %s%%", KEY_OF(arguments), false),
                        "007 0.50 x 4294967295 yes%");
}

TEST(a_conversion_that_is_too_narrow_shifts_the_rest_on_nvidia_only) {
    const int64_t arguments[] = {1, 2};
    assert_string_equal(formatted("%d %d", KEY_OF(arguments), false), "1 0");
    assert_string_equal(formatted("%lld %ld", KEY_OF(arguments), false), "1 2");
    assert_string_equal(formatted("%d %d", KEY_OF(arguments), true), "1 2");
}

TEST(a_bad_format_reads_and_writes_nothing) {
    const int64_t argument = 5;
    assert_string_equal(formatted("%n %*d %d %d %s %", KEY_OF(argument), true),
                        "%n %*d 5 0 (null) %");
}

TESTS(RUN(nvidia_aligns_each_argument_to_its_size),
      RUN(a_conversion_that_is_too_narrow_shifts_the_rest_on_nvidia_only),
      RUN(a_bad_format_reads_and_writes_nothing))
