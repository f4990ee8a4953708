// Generated arguments for a function, and the printing of what it gives back.
#pragma once

#include "base/text.h"

#include <mlir-c/IR.h>
#include <stdint.h>

enum { SAMPLE_MOST_RANK = 8 };

typedef enum { ELEMENT_INTEGER, ELEMENT_F16, ELEMENT_BF16, ELEMENT_F32, ELEMENT_F64 } ElementKind;

// A scalar, or a dense array of them.
typedef struct {
    const char *label; // "`matmul` result 0"
    ElementKind kind;
    size_t bits; // of an element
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

// One line an element: "`matmul` result 0 [1, 2] = 1.25e+00". Of a large array, an even spread.
void sample_print(const Sample *sample, const SampleView *view);
