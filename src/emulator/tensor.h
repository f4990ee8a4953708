// Tensor cores. Each function is a WarpOperation whose Wait has the details named here.
#pragma once

#include "emulator/access.h"
#include "emulator/number.h"

enum { MOST_MATRIX_ELEMENTS = 1024 };

typedef enum { MATRIX_A, MATRIX_B, MATRIX_ACCUMULATOR } MatrixRole;

// A matrix that is spread over the registers of a warp.
typedef struct {
    MatrixRole role;
    NumberFormat format;
    unsigned rows, columns;
    unsigned words; // for each lane; more than it needs when the fragment repeats itself
} Fragment;

typedef struct {
    Fragment a, b, c, d;
    bool saturates;
    bool is_sparse;    // `a` holds two of each four elements, and metadata follows `c`
    unsigned selector; // which lanes of each four hold the metadata
} Product;

typedef struct {
    Fragment fragment;
    bool is_column_major;
    bool has_stride;
    Access *access; // of one element
} MatrixInMemory;

typedef struct {
    unsigned count; // of 8x8 matrices of 16 bits
    bool transposes;
    Access *access; // of one row
} MatrixRows;

WarpOperation tensor_multiply;   // Product; a, b, c
WarpOperation tensor_load;       // MatrixInMemory; pointer, stride
WarpOperation tensor_store;      // MatrixInMemory; pointer, fragment, stride
WarpOperation tensor_load_rows;  // MatrixRows; pointer
WarpOperation tensor_store_rows; // MatrixRows; pointer, a word of each matrix
