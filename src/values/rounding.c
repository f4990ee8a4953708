// The walk ignores order: a buffer depends on all that is ever written to it, and an op with
// regions on all that they yield. So it may find too much, but what a value cannot depend on, such
// as a result of another type, never widens its tolerance.
//
// Each rounded op counts as one term in its type, and a sum as many as it adds. Errors of random
// sign grow with the root of that count. Those of a long sum of like terms grow with the count.
#include "values/rounding.h"

#include "ir/op.h"
#include "values/sizes.h"
#include "values/sums.h"

#include <math.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

static const double MOST_DRIFT = 0.02;

// The unit roundoff, and how many of them an approximation of `exp` or `tanh` may be off by.
static const struct {
    double unit;
    double slack;
} PRECISIONS[NUMBER_FORMAT_COUNT] = {
    [NUMBER_F64] = {0x1p-53, 1024},   [NUMBER_F32] = {0x1p-24, 128},    [NUMBER_F16] = {0x1p-11, 1},
    [NUMBER_BF16] = {0x1p-8, 1},      [NUMBER_E4M3] = {0x1p-4, 0},      [NUMBER_E5M2] = {0x1p-3, 0},
    [NUMBER_E4M3_FNUZ] = {0x1p-4, 0}, [NUMBER_E5M2_FNUZ] = {0x1p-3, 0},
};

typedef struct {
    Arena *arena;
    const Module *module;
    int64_t unknown_length;
    Map seen; // values and ops
    VEC(MlirValue) waiting;
    VEC(MlirOperation) links; // the ops that name a function or a global
    double terms[NUMBER_FORMAT_COUNT];
    bool has_step;
    bool is_unsteady;
} Slice;

static bool is_new(Slice *slice, const void *pointer) {
    if (map_get(&slice->seen, KEY_OF(pointer)))
        return false;
    map_put(&slice->seen, KEY_OF(pointer), slice);
    return true;
}

static void follow(Slice *slice, MlirValue value) {
    if (is_new(slice, value.ptr))
        VEC_PUSH(slice->arena, &slice->waiting, value);
}

static void follow_operands(Slice *slice, MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        follow(slice, mlirOperationGetOperand(op, i));
}

// What the blocks of an op yield or return: all of it, or with a `position` only that operand.
static void follow_yields(Slice *slice, MlirOperation op, intptr_t position) {
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); i++) {
        EACH_BLOCK(block, mlirOperationGetRegion(op, i)) {
            const MlirOperation last = mlirBlockGetTerminator(block);
            if (mlirOperationIsNull(last) || (position >= 0 && mlirOperationGetNumSuccessors(last)))
                continue;
            if (position < 0)
                follow_operands(slice, last);
            else if (position < mlirOperationGetNumOperands(last))
                follow(slice, mlirOperationGetOperand(last, position));
            follow_yields(slice, last, -1);
        }
    }
}

// A structured op rounds nothing itself: the ops in its body do.
static void count_rounding(Slice *slice, MlirOperation op) {
    const bool is_atomic = op_is_among(op, "atomics");
    if (!mlirOperationGetNumOperands(op) || (!is_atomic && op_is_among(op, "exact")) ||
        sizes_reduced(op, 1) > 0 || (!mlirOperationGetNumResults(op) && !op_is_among(op, "sums")))
        return;
    const MlirType type =
        mlirValueGetType(mlirOperationGetNumResults(op) ? mlirOperationGetResult(op, 0)
                                                        : mlirOperationGetOperand(op, 0));
    Element element;
    if (element_read(NULL, type, &element) && !element_is_integer(element))
        slice->terms[element.format] += sum_terms(op, slice->unknown_length);
    else if (op_is_among(op, "sums") && !mlirTypeIsAShaped(type) && !mlirTypeIsAInteger(type))
        slice->terms[strstr(type_print(slice->arena, type), "xf32") ? NUMBER_F32 : NUMBER_F16] +=
            sum_terms(op, slice->unknown_length);
}

static void follow_global(Slice *slice, MlirOperation op) {
    VEC_EACH(other, &slice->links)
        if (op_is(*other, "memref.get_global") &&
            mlirAttributeEqual(op_attribute(*other, "name"), op_attribute(op, "name")))
            follow(slice, mlirOperationGetResult(*other, 0));
}

static void follow_op(Slice *slice, MlirOperation op) {
    if (!is_new(slice, (const char *)op.ptr + 1)) // an op may have the address of its own result
        return;
    count_rounding(slice, op);
    slice->has_step |= op_is_among(op, "steps");
    slice->is_unsteady |= op_is_among(op, "unsteady");
    follow_operands(slice, op);
    follow_yields(slice, op, -1);
    if (op_is(op, "memref.get_global"))
        follow_global(slice, op);
}

// The arguments of a kernel are the last operands of its launch.
static intptr_t first_argument(MlirOperation call, MlirOperation function) {
    const MlirType type = op_function_type(function);
    return op_is(call, "gpu.launch_func")
               ? mlirOperationGetNumOperands(call) - mlirFunctionTypeGetNumInputs(type)
               : 0;
}

static void follow_source(Slice *slice, MlirValue value) {
    const MlirOperation op = value_definition(value);
    if (!mlirOperationIsNull(op)) {
        const MlirOperation callee = function_callee(slice->module, op);
        if (!mlirOperationIsNull(callee) && !mlirBlockIsNull(op_body(callee))) {
            follow_yields(slice, callee, mlirOpResultGetResultNumber(value));
            return;
        }
        if (!mlirOperationIsNull(callee))
            slice->is_unsteady |=
                yaml_any_matches(value_facts("unsteady"), op_string(callee, "sym_name"));
        follow_op(slice, op);
        return;
    }
    const MlirOperation owner = mlirBlockGetParentOperation(value_block(value));
    if (!op_string(owner, "sym_name") || !mlirBlockEqual(value_block(value), op_body(owner))) {
        follow_op(slice, owner);
        return;
    }
    VEC_EACH(call, &slice->links) {
        if (!mlirOperationEqual(function_callee(slice->module, *call), owner))
            continue;
        const intptr_t at = first_argument(*call, owner) + mlirBlockArgumentGetArgNumber(value);
        if (at >= 0 && at < mlirOperationGetNumOperands(*call))
            follow(slice, mlirOperationGetOperand(*call, at));
    }
}

// An op that is handed a buffer may write it, or give another name to it. A structured op and a
// copy write only their last operands, and an op that gives a value only reads.
static void follow_writer(Slice *slice, MlirOperation user, intptr_t position) {
    const MlirOperation callee = function_callee(slice->module, user);
    const MlirAttribute segments = op_attribute(user, "operandSegmentSizes");
    if (!mlirOperationIsNull(callee)) {
        const MlirBlock body = op_body(callee);
        const intptr_t at = position - first_argument(user, callee);
        if (!mlirBlockIsNull(body) && at >= 0 && at < mlirBlockGetNumArguments(body))
            follow(slice, mlirBlockGetArgument(body, at));
        return;
    }
    if (text_starts_with(op_name(user), "linalg.") || op_is(user, "memref.copy")) {
        if (position >= (mlirAttributeIsNull(segments) ? mlirOperationGetNumOperands(user) / 2
                                                       : mlirDenseI32ArrayGetElement(segments, 0)))
            follow_op(slice, user);
        return;
    }
    if (!mlirOperationGetNumResults(user) || op_is_among(user, "atomics") ||
        op_is(user, "gpu.memcpy"))
        follow_op(slice, user);
    for (intptr_t i = 0; i < mlirOperationGetNumResults(user); i++)
        if (value_is_buffer(mlirOperationGetResult(user, i)))
            follow(slice, mlirOperationGetResult(user, i));
}

static void add_link(MlirOperation op, void *data) {
    Slice *slice = data;
    if (op_is(op, "memref.get_global") || op_is(op, "gpu.launch_func") ||
        !mlirAttributeIsNull(op_attribute(op, "callee")))
        VEC_PUSH(slice->arena, &slice->links, op);
}

static Slice slice_open(const Module *module, int64_t unknown_length) {
    Slice slice = {arena_new(), module, unknown_length, .is_unsteady = false};
    slice.seen.arena = slice.arena;
    op_walk(module->op, add_link, &slice);
    return slice;
}

static Rounding slice_close(Slice *slice) {
    while (slice->waiting.count) {
        const MlirValue value = slice->waiting.items[--slice->waiting.count];
        follow_source(slice, value);
        if (value_is_buffer(value))
            EACH_USER(user, value)
        if (!op_string(mlirOperationGetParentOperation(user), "sym_name") ||
            !text_ends_with(op_name(user), "return"))
            follow_writer(slice, user, mlirOpOperandGetOperandNumber(user_use));
    }
    Rounding rounding = {.has_step = slice->has_step, .is_unsteady = slice->is_unsteady};
    for (size_t i = 0; i < NUMBER_FORMAT_COUNT; i++) {
        const double terms = slice->terms[i], unit = PRECISIONS[i].unit;
        if (terms > 0)
            rounding.relative += (unit * (PRECISIONS[i].slack + (2 * sqrt(terms)))) +
                                 fmin(unit * terms / 4, MOST_DRIFT);
    }
    arena_free(slice->arena);
    return rounding;
}

Rounding rounding_of_output(const Module *module, const FunctionCall *call,
                            const CallOutput *output) {
    int64_t longest = 0;
    VEC_EACH(argument, &call->arguments)
        for (size_t i = 0; i < argument->array.rank; i++)
            longest = argument->array.sizes[i] > longest ? argument->array.sizes[i] : longest;
    Slice slice = slice_open(module, longest ? longest : UNKNOWN_LENGTH);
    const MlirOperation function = function_named(module, call->name);
    if (output->is_argument)
        follow(&slice, mlirBlockGetArgument(op_body(function), (intptr_t)output->position));
    else
        follow_yields(&slice, function, (intptr_t)output->position);
    return slice_close(&slice);
}

Rounding rounding_of_results(const Module *module, const char *function) {
    Slice slice = slice_open(module, UNKNOWN_LENGTH);
    const MlirOperation op = function_named(module, function);
    if (!mlirOperationIsNull(op))
        follow_yields(&slice, op, 0);
    return slice_close(&slice);
}

Rounding rounding_of_operands(const Module *module, MlirOperation op) {
    Slice slice = slice_open(module, UNKNOWN_LENGTH);
    follow_operands(&slice, op);
    return slice_close(&slice);
}
