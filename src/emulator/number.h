// The number formats of tensor cores and conversions. A double holds any value of any of them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    NUMBER_F16,
    NUMBER_BF16,
    NUMBER_E4M3,
    NUMBER_E5M2,
    NUMBER_E4M3_FNUZ,
    NUMBER_E5M2_FNUZ,
    NUMBER_TF32,
    NUMBER_F32,
    NUMBER_F64,
    NUMBER_S4,
    NUMBER_U4,
    NUMBER_S8,
    NUMBER_U8,
    NUMBER_S32,
    NUMBER_FORMAT_COUNT,
} NumberFormat;

// As in the names of intrinsics.
const char *number_name(NumberFormat format);
unsigned number_bits(NumberFormat format);

double number_decode(NumberFormat format, uint64_t bits);

// Floats round to nearest even; integers wrap.
uint64_t number_encode(NumberFormat format, double value);

// The `index`th of the numbers that are packed into `words`, lowest bits first.
uint64_t number_get(NumberFormat format, const uint32_t *words, size_t index);
void number_put(NumberFormat format, uint32_t *words, size_t index, uint64_t bits);
