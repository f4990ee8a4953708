// Generated arguments for a function, and the printing of what it gives back.
#pragma once

#include "base/text.h"
#include "emulator/number.h"

#include <mlir-c/IR.h>
#include <stdint.h>

enum { SAMPLE_MOST_RANK = 8 };

// A scalar, or a dense array of them.
typedef struct {
    const char *label; // "matmul: result 0"
    bool is_integer;
    NumberFormat format; // of a float
    size_t bits;         // of an element
    bool is_array;
    bool is_tensor;
    size_t rank;
    int64_t sizes[SAMPLE_MOST_RANK]; // with a size chosen for each dynamic one
} Sample;

// As MLIR's memref descriptor holds an array.
typedef struct {
    char *data;
    int64_t offset;
    int64_t sizes[SAMPLE_MOST_RANK];
    int64_t strides[SAMPLE_MOST_RANK];
} SampleView;

// False for a type that no value can be made for.
bool sample_describe(MlirType type, Sample *sample);

// Seeded by the label, so every lowering gets the same values. The data is from malloc, since the
// function may free it.
SampleView sample_make(const Sample *sample);

// One line an element: "matmul: result 0 [1, 2] = 1.250000e+00". Of a large array, an even spread.
void sample_print(const Sample *sample, const SampleView *view);
