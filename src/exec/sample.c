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
        sample->is_integer = true;
        sample->bits = mlirTypeIsAIndex(type) ? 64 : mlirIntegerTypeGetWidth(type);
        return sample->bits == 1 ||
               (sample->bits >= 8 && sample->bits <= 64 && !(sample->bits & (sample->bits - 1)));
    }
    sample->format = mlirTypeIsAF16(type)    ? NUMBER_F16
                     : mlirTypeIsABF16(type) ? NUMBER_BF16
                     : mlirTypeIsAF32(type)  ? NUMBER_F32
                                             : NUMBER_F64;
    sample->bits = number_bits(sample->format);
    return sample->format != NUMBER_F64 || mlirTypeIsAF64(type);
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

static void fill(const Sample *sample, char *data, size_t count) {
    uint64_t floats[32];
    for (size_t i = 0; i < COUNT_OF(floats); i++)
        floats[i] = number_encode(sample->format, ((double)i / 16) - 0.5);
    const size_t bytes = element_bytes(sample);
    const uint64_t seed = XXH3_64bits(sample->label, strlen(sample->label));
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = XXH3_64bits_withSeed(&i, sizeof i, seed);
        const uint64_t integer = sample->bits == 1 ? random & 1 : 1 + (random % 3);
        const uint64_t bits = sample->is_integer ? integer : floats[random % COUNT_OF(floats)];
        memcpy(data + (i * bytes), &bits, bytes);
    }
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
    if (view.data)
        fill(sample, view.data, count);
    return view;
}

// A NaN keeps its sign.
static double float_of(const Sample *sample, uint64_t bits) {
    return copysign(number_decode(sample->format, bits), bits >> (sample->bits - 1) ? -1 : 1);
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
    if (!sample->is_integer)
        printf(" = %.6e\n", float_of(sample, bits));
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
