// Chooses the sizes and the ranges of generated arguments, and makes their values. A value depends
// only on the function's name, the argument's position and the variant, so each process can make
// its own copy, and `--arg` with a shape gives the same again.
#include "ir/op.h"
#include "values/calls.h"
#include "values/sizes.h"

#include <math.h>
#include <mlir-c/BuiltinAttributes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_CHOICES = 128, MOST_OPEN_ELEMENTS = 1 << 16, MOST_ELEMENTS = 1 << 21 };

// Primes, for arguments with so many dynamic sizes that the usual one would make them too large.
static const int64_t SMALLER_SIZES[] = {19, 11, 7, 5, 3};

typedef struct {
    const Module *module;
    Map seen; // the addresses of op names, and of the functions that were entered
    bool limits_floats;
    bool limits_integers;
    bool asserts;
} DomainSearch;

static void note_domain(MlirOperation op, void *data) {
    DomainSearch *search = data;
    const MlirOperation callee = function_callee(search->module, op);
    if (!mlirOperationIsNull(callee) && !map_get(&search->seen, KEY_OF(callee))) {
        map_put(&search->seen, KEY_OF(callee), search);
        op_walk(callee, note_domain, search);
    }
    const char *name = op_name(op);
    if (map_get(&search->seen, KEY_OF(name)))
        return;
    map_put(&search->seen, KEY_OF(name), search);
    search->limits_floats |= op_is_among(op, "float-domain");
    search->limits_integers |= op_is_among(op, "integer-domain");
    search->asserts |= op_is_among(op, "assertions");
}

static size_t variant_count(void) { return yaml_count(value_facts("variants")); }

static const Yaml *variant_field(size_t variant, const char *key) {
    return yaml_get(yaml_at(value_facts("variants"), variant), key);
}

static NumberRange range_in(size_t variant, const char *key) {
    const Yaml *list = variant_field(variant, key);
    return (NumberRange){strtod(yaml_at(list, 0)->text, NULL), strtod(yaml_at(list, 1)->text, NULL),
                         strtod(yaml_at(list, 2)->text, NULL)};
}

// 0 for `most`.
static int64_t size_in(size_t variant) {
    return strtol(variant_field(variant, "size")->text, NULL, 10);
}

// Where only sizes can be at fault, each is tried once.
static bool is_worth_trying(const FunctionCall *call, size_t variant, bool has_failed) {
    if (variant_field(variant, "after-failure"))
        return has_failed && (call->open_sizes || size_in(variant));
    return !has_failed || call->has_open_values || size_in(variant) != size_in(variant - 1);
}

size_t call_next_variant(const FunctionCall *call, bool has_failed) {
    for (size_t next = call->variant + 1; next < variant_count(); next++)
        if (is_worth_trying(call, next, has_failed))
            return next;
    return 0;
}

size_t call_smaller_variant(const FunctionCall *call) {
    const int64_t size = size_in(call->variant);
    for (size_t next = call->variant + 1; call->open_sizes && next < variant_count(); next++)
        if (size_in(next) && (!size || size_in(next) < size))
            return next;
    return 0;
}

bool call_fills_tiles(const FunctionCall *call) { return call->variant + 1 == variant_count(); }

static int64_t usual_size(const FunctionCall *call) {
    const int64_t stated = size_in(call->variant);
    int64_t size = stated ? stated : MOST_ELEMENTS - 1;
    VEC_EACH(argument, &call->arguments) {
        double open = 0, fixed = 1;
        for (size_t i = 0; i < argument->array.rank; i++) {
            open += argument->array.sizes[i] == SIZE_DYNAMIC;
            fixed *= fmax((double)argument->array.sizes[i], 1);
        }
        if (!stated && open > 0)
            size = (int64_t)fmin((double)size, pow(MOST_ELEMENTS / fixed, 1 / open)) | 1;
        for (size_t i = 0; stated && i < COUNT_OF(SMALLER_SIZES); i++)
            if (size > SMALLER_SIZES[i] && pow((double)size, open) > MOST_OPEN_ELEMENTS)
                size = SMALLER_SIZES[i];
    }
    return size;
}

typedef enum { USE_OTHER, USE_STEP, USE_EXTENT } IntegerUse;

static intptr_t segment_size(MlirOperation op) {
    const MlirAttribute sizes = op_attribute(op, "operandSegmentSizes");
    return mlirAttributeIsNull(sizes) ? 1 : mlirDenseI32ArrayGetElement(sizes, 0);
}

// The operands of a loop are its lower bounds, its upper bounds and then its steps.
static IntegerUse use_by(MlirOperation user, intptr_t position) {
    if (op_is_among(user, "allocations"))
        return USE_EXTENT;
    if (op_is(user, "affine.for"))
        return position >= segment_size(user) ? USE_EXTENT : USE_OTHER;
    if (!op_is(user, "scf.for") && !op_is(user, "scf.parallel"))
        return USE_OTHER;
    const intptr_t group = position / segment_size(user);
    return group == 1 ? USE_EXTENT : group == 2 ? USE_STEP : USE_OTHER;
}

static IntegerUse use_of(MlirValue value) {
    IntegerUse found = USE_OTHER;
    EACH_USER(user, value) {
        const IntegerUse use = text_starts_with(op_name(user), "arith.index_cast")
                                   ? use_of(mlirOperationGetResult(user, 0))
                                   : use_by(user, mlirOpOperandGetOperandNumber(user_use));
        found = use > found ? use : found;
    }
    return found;
}

// A loop that runs this far stays within every argument.
static double smallest_size(const FunctionCall *call, int64_t usual) {
    int64_t least = usual;
    VEC_EACH(argument, &call->arguments)
        for (size_t i = 0; i < argument->type.rank; i++)
            least = argument->array.sizes[i] < least ? argument->array.sizes[i] : least;
    return (double)least;
}

static bool is_index(const CallArgument *argument) {
    return text_equal(argument->array.element.name, "index");
}

static NumberRange range_for(const CallArgument *argument, size_t variant,
                             const DomainSearch *domain) {
    const Element element = argument->array.element;
    if (!element_is_integer(element))
        return range_in(variant ? variant : domain->limits_floats, "floats");
    NumberRange range =
        range_in(variant, is_index(argument) || domain->limits_integers ? "indices" : "integers");
    if (element.bits == 1)
        return (NumberRange){range.low == range.high ? range.low : 0, fmin(range.high, 1), 1};
    range.high = fmin(range.high, ldexp(1, (int)element.bits - 1) - 1);
    range.low = fmax(range.low, element.kind == ELEMENT_UNSIGNED ? 0 : -range.high);
    return range;
}

static void choose_ranges(const Module *module, MlirOperation function, FunctionCall *call,
                          int64_t usual) {
    Arena *scratch = arena_new();
    DomainSearch domain = {module, .seen.arena = scratch};
    op_walk(function, note_domain, &domain);
    arena_free(scratch);
    const MlirBlock body = op_body(function);
    VEC_EACH(argument, &call->arguments) {
        const intptr_t position = argument - call->arguments.items;
        if (argument->given)
            continue;
        argument->seed = XXH3_64bits_withSeed(call->name, strlen(call->name), (uint64_t)position);
        argument->range = range_for(argument, call->variant, &domain);
        const bool is_integer = element_is_integer(argument->array.element);
        const IntegerUse use = is_integer && argument->type.form == FORM_SCALAR
                                   ? use_of(mlirBlockGetArgument(body, position))
                                   : USE_OTHER;
        if (use == USE_STEP)
            argument->range = (NumberRange){1, fmax(argument->range.high, 1), 1};
        else if (use == USE_EXTENT && argument->range.low != argument->range.high)
            argument->range.low = argument->range.high = smallest_size(call, usual);
        call->has_open_values |=
            domain.asserts || (is_integer && (is_index(argument) || domain.limits_integers));
    }
}

static bool is_too_large(const CallArgument *argument) {
    ArrayView view;
    return !array_is_bounded(&argument->array) ||
           value_type_lay_out(&argument->type, &argument->array, &view) == SIZE_MAX;
}

FunctionCall call_with_variant(Arena *arena, const Module *module, const FunctionCall *call,
                               size_t variant) {
    FunctionCall result = *call;
    result.variant = variant;
    result.open_sizes = 0;
    result.arguments.items =
        arena_copy(arena, call->arguments.items, call->arguments.count, sizeof(CallArgument));
    result.arguments.capacity = call->arguments.count;
    VEC_EACH(argument, &result.arguments) {
        argument->array = argument->asked;
        for (size_t i = 0; i < argument->array.rank; i++)
            result.open_sizes += argument->array.sizes[i] == SIZE_DYNAMIC;
    }
    const MlirOperation function = function_named(module, call->name);
    const int64_t usual = usual_size(&result);
    if (result.open_sizes)
        sizes_choose(function, &result, usual);
    if (call_generates(&result))
        choose_ranges(module, function, &result, usual);
    VEC_EACH(argument, &result.arguments)
        if (is_too_large(argument))
            result.problem = text_format(arena, "takes a `%s`, which is more than %d MiB",
                                         argument->type.text, ARRAY_MOST_BYTES >> 20);
    return result;
}

Array call_argument_values(Arena *arena, const CallArgument *argument) {
    Array array = argument->array;
    if (argument->given)
        return array;
    const NumberRange range = argument->range;
    uint64_t choices[MOST_CHOICES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < MOST_CHOICES && range.low + ((double)i * range.step) <= range.high;
         i++) {
        const double value = range.low + ((double)i * range.step);
        if (value != 0 || element_is_integer(array.element))
            choices[count++] = element_encode(array.element, value);
    }
    array.data = arena_alloc(arena, array_bytes(&array), 1);
    for (size_t i = 0, numbers = array_number_count(&array); count && i < numbers; i++)
        array_set_bits(&array, i,
                       choices[XXH3_64bits_withSeed(&i, sizeof i, argument->seed) % count]);
    return array;
}
