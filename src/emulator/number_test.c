#include "emulator/number.h"
#include "testing/testing.h"

#include <math.h>
#include <string.h>

static const NumberFormat narrow_floats[] = {NUMBER_F16,  NUMBER_BF16,      NUMBER_E4M3,
                                             NUMBER_E5M2, NUMBER_E4M3_FNUZ, NUMBER_E5M2_FNUZ};

TEST(every_code_of_a_narrow_float_comes_back) {
    for (size_t index = 0; index < COUNT_OF(narrow_floats); index++) {
        const NumberFormat format = narrow_floats[index];
        for (uint64_t code = 0; code < (uint64_t)1 << number_bits(format); code++) {
            const double value = number_decode(format, code);
            if (isnan(value))
                assert_true(isnan(number_decode(format, number_encode(format, value))));
            else
                assert_int_equal(number_encode(format, value), code);
        }
    }
}

TEST(a_tie_goes_to_the_even_code) {
    for (size_t index = 0; index < COUNT_OF(narrow_floats); index++) {
        const NumberFormat format = narrow_floats[index];
        for (uint64_t code = 0; isfinite(number_decode(format, code + 1)); code++) {
            const double tie = (number_decode(format, code) + number_decode(format, code + 1)) / 2;
            assert_int_equal(number_encode(format, tie), code + (code % 2));
            assert_int_equal(number_encode(format, nextafter(tie, 0)), code);
            assert_int_equal(number_encode(format, nextafter(tie, INFINITY)), code + 1);
        }
    }
}

TEST(the_largest_values_are_those_of_the_formats) {
    assert_true(number_decode(NUMBER_F16, 0x7bff) == 65504);
    assert_true(number_decode(NUMBER_E4M3, 0x7e) == 448);
    assert_true(number_decode(NUMBER_E5M2, 0x7b) == 57344);
    assert_true(number_decode(NUMBER_E4M3_FNUZ, 0x7f) == 240);
    assert_true(number_decode(NUMBER_E5M2_FNUZ, 0x7f) == 57344);
    assert_int_equal(number_encode(NUMBER_F16, 65520), 0x7c00);
    assert_true(isnan(number_decode(NUMBER_E4M3, number_encode(NUMBER_E4M3, 500))));
}

TEST(f32_is_rounded_as_the_processor_does) {
    uint64_t seed = 1;
    for (int round = 0; round < 10000; round++) {
        seed = (seed * 6364136223846793005U) + 1442695040888963407U;
        const double value = ldexp((double)(int64_t)seed, (int)(seed >> 20 & 0xfff) % 300 - 220);
        const float narrow = (float)value;
        uint32_t bits = 0;
        memcpy(&bits, &narrow, sizeof bits);
        assert_int_equal(number_encode(NUMBER_F32, value), bits);
    }
}

TEST(integers_are_packed_lowest_first_and_keep_their_sign) {
    uint32_t words[2] = {0, UINT32_MAX};
    number_put(NUMBER_S4, words, 9, number_encode(NUMBER_S4, -6));
    assert_int_equal(words[1], 0xffffffaf);
    assert_true(number_decode(NUMBER_S4, number_get(NUMBER_S4, words, 9)) == -6);
    assert_true(number_decode(NUMBER_U8, number_get(NUMBER_U8, words, 4)) == 0xaf);
}

TESTS(RUN(every_code_of_a_narrow_float_comes_back), RUN(a_tie_goes_to_the_even_code),
      RUN(the_largest_values_are_those_of_the_formats), RUN(f32_is_rounded_as_the_processor_does),
      RUN(integers_are_packed_lowest_first_and_keep_their_sign))
