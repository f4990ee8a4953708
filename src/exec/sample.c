// The values are tame. Integers are 1 to 3, so they are safe as divisors, bounds and indices.
// Floats are sixteenths between -0.5 and 1.5, which every float type holds exactly. All dynamic
// sizes are equal, so shapes that must agree do.
#include "exec/sample.h"

#include <inttypes.h>
#include <math.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { DYNAMIC_SIZE = 8, MOST_ELEMENTS = 1 << 26, MOST_PRINTED = 1 << 16, ALIGNMENT = 64 };

static bool describe_element(MlirType type, Sample *sample) {
    if (mlirTypeIsAIndex(type) || mlirTypeIsAInteger(type)) {
        sample->kind = ELEMENT_INTEGER;
        sample->bits = mlirTypeIsAIndex(type) ? 64 : mlirIntegerTypeGetWidth(type);
        return sample->bits == 1 ||
               (sample->bits >= 8 && sample->bits <= 64 && !(sample->bits & (sample->bits - 1)));
    }
    sample->kind = mlirTypeIsAF16(type)    ? ELEMENT_F16
                   : mlirTypeIsABF16(type) ? ELEMENT_BF16
                   : mlirTypeIsAF32(type)  ? ELEMENT_F32
                                           : ELEMENT_F64;
    sample->bits = sample->kind == ELEMENT_F64 ? 64 : sample->kind == ELEMENT_F32 ? 32 : 16;
    return sample->kind != ELEMENT_F64 || mlirTypeIsAF64(type);
}

static bool is_dense(MlirType type) {
    if (mlirTypeIsARankedTensor(type))
        return mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(type));
    if (!mlirTypeIsAMemRef(type) || !mlirAttributeIsNull(mlirMemRefTypeGetMemorySpace(type)))
        return false;
    const MlirAttribute layout = mlirMemRefTypeGetLayout(type);
    return mlirAttributeIsAAffineMap(layout) &&
           mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout));
}

bool sample_describe(MlirType type, Sample *sample) {
    if (!is_dense(type))
        return describe_element(type, sample);
    sample->is_array = true;
    sample->is_tensor = mlirTypeIsARankedTensor(type);
    sample->rank = (size_t)mlirShapedTypeGetRank(type);
    if (sample->rank > SAMPLE_MOST_RANK)
        return false;
    double count = 1;
    for (intptr_t i = 0; i < (intptr_t)sample->rank; i++) {
        sample->sizes[i] =
            mlirShapedTypeIsDynamicDim(type, i) ? DYNAMIC_SIZE : mlirShapedTypeGetDimSize(type, i);
        count *= (double)sample->sizes[i];
    }
    return count <= MOST_ELEMENTS && describe_element(mlirShapedTypeGetElementType(type), sample);
}

static size_t element_bytes(const Sample *sample) { return (sample->bits + 7) / 8; }

// The bits of an element, for a value that it holds exactly.
static uint64_t encode(ElementKind kind, double value) {
    const union {
        float value;
        uint32_t bits;
    } single = {(float)value};
    const union {
        double value;
        uint64_t bits;
    } wide = {value};
    if (kind == ELEMENT_F16 && value != 0)
        return (single.bits >> 31 << 15) | (((single.bits & 0x7FFFFFFF) >> 13) - (112 << 10));
    return kind == ELEMENT_F64 ? wide.bits : kind == ELEMENT_F32 ? single.bits : single.bits >> 16;
}

static double decode_half(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 0x1F);
    const double fraction = (double)(bits & 0x3FF);
    const double size = exponent == 0x1F ? (fraction != 0 ? NAN : INFINITY)
                        : exponent       ? ldexp(1024 + fraction, exponent - 25)
                                         : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double decode(ElementKind kind, uint64_t bits) {
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)(kind == ELEMENT_BF16 ? bits << 16 : bits)};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return kind == ELEMENT_F16   ? decode_half(bits)
           : kind == ELEMENT_F64 ? wide.value
                                 : single.value;
}

static uint64_t random_element(const Sample *sample, uint64_t seed, size_t index) {
    const uint64_t random = XXH3_64bits_withSeed(&index, sizeof index, seed);
    if (sample->kind == ELEMENT_INTEGER)
        return sample->bits == 1 ? random & 1 : 1 + (random % 3);
    return encode(sample->kind, ((double)(random % 32) / 16) - 0.5);
}

SampleView sample_make(const Sample *sample) {
    SampleView view = {0};
    size_t count = 1;
    for (size_t i = sample->rank; i-- > 0;) {
        view.sizes[i] = sample->sizes[i];
        view.strides[i] = (int64_t)count;
        count *= (size_t)sample->sizes[i];
    }
    const size_t bytes = element_bytes(sample);
    view.data = aligned_alloc(ALIGNMENT, ((count * bytes / ALIGNMENT) + 1) * ALIGNMENT);
    const uint64_t seed = XXH3_64bits(sample->label, strlen(sample->label));
    for (size_t i = 0; view.data && i < count; i++) {
        const uint64_t bits = random_element(sample, seed, i);
        memcpy(view.data + (i * bytes), &bits, bytes);
    }
    return view;
}

static void print_element(const Sample *sample, const SampleView *view, size_t index) {
    int64_t at[SAMPLE_MOST_RANK], offset = view->offset;
    for (size_t i = sample->rank; i-- > 0;) {
        at[i] = (int64_t)index % view->sizes[i];
        index /= (size_t)view->sizes[i];
        offset += at[i] * view->strides[i];
    }
    fputs(sample->label, stdout);
    for (size_t i = 0; i < sample->rank; i++)
        printf("%s%" PRId64 "%s", i ? ", " : " [", at[i], i + 1 == sample->rank ? "]" : "");
    uint64_t bits = 0;
    memcpy(&bits, view->data + (offset * (int64_t)element_bytes(sample)), element_bytes(sample));
    const size_t unused = 64 - sample->bits;
    if (sample->kind != ELEMENT_INTEGER)
        printf(" = %.6e\n", decode(sample->kind, bits));
    else
        printf(" = %" PRId64 "\n",
               sample->bits == 1 ? (int64_t)(bits & 1) : (int64_t)(bits << unused) >> unused);
}

void sample_print(const Sample *sample, const SampleView *view) {
    size_t count = 1;
    for (size_t i = 0; i < sample->rank; i++)
        count *= (size_t)view->sizes[i];
    const size_t step = ((count / (MOST_PRINTED + 1)) + 1) | (count > MOST_PRINTED);
    for (size_t i = 0; i < count; i += step)
        print_element(sample, view, i);
}
