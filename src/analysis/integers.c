// Ops that compute integers, and affine maps, as expressions.
#include "analysis/machine.h"

#include <math.h>
#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IntegerSet.h>
#include <string.h>
#include <xxhash.h>

// 0 for a type that is not an integer of up to 64 bits.
static uint8_t result_width(MlirOperation op) {
    if (mlirOperationGetNumResults(op) != 1)
        return 0;
    const MlirType type = mlirValueGetType(mlirOperationGetResult(op, 0));
    const unsigned width = mlirTypeIsAInteger(type) ? mlirIntegerTypeGetWidth(type)
                           : mlirTypeIsAIndex(type) ? 64
                                                    : 0;
    return width <= 64 ? (uint8_t)width : 0;
}

static Known known_here(const Machine *machine) {
    return machine->kernel ? KNOWN_IN_KERNEL : KNOWN_ON_HOST;
}

// The bits of a float that is not negative grow with it.
static Term *real_constant(Machine *machine, double real) {
    const double size = fabs(real);
    int64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return value_copy(machine->arena,
                      &(Term){OPERATOR_REAL, KNOWN_AT_RUN_TIME, .number = real < 0 ? -bits : bits});
}

void walk_constant(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    (void)behaviour;
    const MlirAttribute attribute = op_attribute(op, "value");
    const uint8_t width = result_width(op);
    if (machine->options->predicts && !machine->kernel &&
        mlirTypeIsARankedTensor(mlirValueGetType(mlirOperationGetResult(op, 0)))) {
        bind_result(machine, op, buffer_new(machine, LIVES_HOST, op));
        return;
    }
    if (attribute.ptr && mlirAttributeIsAFloat(attribute) &&
        !isnan(mlirFloatAttrGetValueDouble(attribute))) {
        bind_result(machine, op, real_constant(machine, mlirFloatAttrGetValueDouble(attribute)));
        return;
    }
    if (!width || mlirAttributeIsNull(attribute) || !mlirAttributeIsAInteger(attribute)) {
        bind_results(machine, op, (Terms){0});
        return;
    }
    const int64_t number = mlirIntegerAttrGetValueSInt(attribute);
    Term *value =
        value_constant(machine->arena, width == 1 ? number & 1 : number, known_here(machine));
    value->width = width;
    value->constant = op;
    bind_result(machine, op, value);
}

// `index.cmp` has the predicates of `arith.cmpi`, but only as names.
static int64_t predicate_of(Machine *machine, MlirOperation op) {
    static const char *const NAMES[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                        "sge", "ult", "ule", "ugt", "uge"};
    const MlirAttribute number = op_attribute(op, "predicate"), name = op_attribute(op, "pred");
    if (number.ptr && mlirAttributeIsAInteger(number))
        return mlirIntegerAttrGetValueSInt(number);
    const char *text = attribute_print(machine->arena, name);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_ends_with(text, text_format(machine->arena, " %s>", NAMES[i])))
            return (int64_t)i;
    return UNKNOWN_AMOUNT;
}

// A remainder, a comparison, a difference and a few low bits are no longer addresses.
static void follow_address(Machine *machine, Term *result, const Term *shape) {
    enum { PAGE_BYTES = 4096 };
    const Term *left = shape->operands[0], *right = shape->operands[1];
    const Term *pointer = right && right->address ? right : left,
               *other = pointer == left ? right : left;
    const Operator operator = shape->operator;
    if (!pointer->address || operator == OPERATOR_REMAINDER || operator == OPERATOR_COMPARE ||
        (operator == OPERATOR_SUBTRACT && pointer == right) ||
        (operator == OPERATOR_AND && other && value_is_constant(other) && other->number >= 0 &&
         other->number < PAGE_BYTES))
        return;
    result->address = other ? buffer_part(machine, pointer->address) : pointer->address;
    if (other)
        buffer_escape(machine, other);
}

static bool is_buffer_like(const Term *value) { return value->pointees || value->address; }

void walk_arithmetic(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    Term shape = {behaviour->operator, .width = result_width(op), .number = behaviour->is_signed};
    const intptr_t count = mlirOperationGetNumOperands(op);
    for (intptr_t i = 0; i < count && i < 2; i++)
        shape.operands[i] = operand_of(machine, op, i);
    if (behaviour->role == ROLE_COMPARE && count == 2) {
        shape.number = predicate_of(machine, op);
        shape.operator = shape.number < 0                        ? OPERATOR_OPAQUE
                         : mlirTypeIsAFloat(operand_type(op, 0)) ? OPERATOR_COMPARE_FLOAT
                                                                 : OPERATOR_COMPARE;
        shape.tells_buffers_apart =
            is_buffer_like(shape.operands[0]) && is_buffer_like(shape.operands[1]);
    }
    if (!shape.width || !shape.operator || !count) {
        walk_unknown(machine, op, behaviour);
        return;
    }
    Term *result = value_fold(machine->arena, shape);
    follow_address(machine, result, &shape);
    bind_result(machine, op, result);
}

Term *value_computed(Machine *machine, MlirOperation op, Terms inputs, Str state) {
    Term shape = {OPERATOR_OTHER, KNOWN_AT_RUN_TIME, .width = result_width(op)};
    if (inputs.count > COUNT_OF(shape.operands))
        return NULL;
    for (size_t i = 0; i < inputs.count; i++)
        shape.operands[i] = inputs.items[i];
    const void *kind[] = {op_name(op), result_type(op).ptr};
    shape.number = (int64_t)XXH3_64bits_withSeed(state.data, state.length,
                                                 XXH3_64bits((const void *)kind, sizeof kind));
    return value_fold(machine->arena, shape);
}

// Of attributes, only the position of an element changes what such an op computes.
void walk_pure(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    const Terms inputs = behaviour->operator ? operands_of(machine, op, 0, -1) : (Terms){0};
    bool is_known =
        inputs.count && mlirOperationGetNumResults(op) == 1 && !mlirTypeIsAShaped(result_type(op));
    uintptr_t position = 0;
    for (size_t i = 0; is_known && i < inputs.count; i++) {
        const bool is_shaped =
            mlirTypeIsAShaped(operand_type(op, (intptr_t)i)) || inputs.items[i]->pointees;
        position = is_shaped ? (uintptr_t)op_attribute(op, "static_position").ptr : position;
        is_known = is_shaped ? !behaviour->combining : value_is_plain(inputs.items[i]);
    }
    Term *result = is_known ? value_computed(machine, op, inputs, KEY_OF(position)) : NULL;
    if (result)
        bind_result(machine, op, result);
    else
        walk_unknown(machine, op, behaviour);
}

void walk_select(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    (void)behaviour;
    const Terms in = operands_of(machine, op, 0, -1);
    const Certainty truth = condition_truth(machine->state.path, in.items[0]);
    Exit sides[2];
    for (size_t i = 0; i < 2; i++) {
        sides[i] = exit_here(machine, (Terms){&in.items[i + 1], 1}, op);
        sides[i].is_reached = truth != (i ? YES : NO);
    }
    Term *chosen = exits_join(machine, sides[0], sides[1], in.items[0]).values.items[0];
    if (value_is_constant(chosen) && chosen->known < in.items[0]->known) {
        chosen = value_copy(machine->arena, chosen);
        chosen->known = in.items[0]->known;
    }
    bind_result(machine, op, chosen);
}

// The operand with which a dynamic dimension was allocated, or NULL.
static Term *allocated_size(const Term *buffer, MlirType type, int64_t axis) {
    const Allocation *allocation = value_sole_buffer(buffer);
    if (!allocation || !allocation->sizes.count ||
        !mlirTypeEqual(type, result_type(allocation->site->op)) || axis < 0 ||
        axis >= mlirShapedTypeGetRank(type))
        return NULL;
    size_t ordinal = 0;
    for (intptr_t i = 0; i < axis; i++)
        ordinal += mlirShapedTypeIsDynamicDim(type, i);
    return ordinal < allocation->sizes.count ? allocation->sizes.items[ordinal] : NULL;
}

void walk_shape(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    (void)behaviour;
    const Terms in = operands_of(machine, op, 0, -1);
    const MlirType type = mlirValueGetType(mlirOperationGetOperand(op, 0));
    const Term *axis = in.count == 2 && value_is_constant(in.items[1]) ? in.items[1] : NULL;
    if (axis && mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type) && axis->number >= 0 &&
        axis->number < mlirShapedTypeGetRank(type) &&
        !mlirShapedTypeIsDynamicDim(type, axis->number)) {
        Term *size = value_copy(machine->arena, axis);
        size->number = mlirShapedTypeGetDimSize(type, axis->number);
        bind_result(machine, op, size);
    } else if (axis && mlirOperationGetNumResults(op)) {
        Term *size = allocated_size(in.items[0], type, axis->number);
        if (size && value_is_constant(size) && size->known < KNOWN_AT_RUN_TIME)
            size = value_constant(machine->arena, size->number, KNOWN_AT_RUN_TIME);
        bind_result(machine, op,
                    size ? size
                         : value_binary(machine->arena, OPERATOR_SIZE, in.items[0], in.items[1]));
    } else {
        bind_results(machine, op, (Terms){0});
    }
}

static Term *affine_value(Machine *machine, MlirAffineExpr expression, Terms inputs,
                          intptr_t dimensions) {
    if (mlirAffineExprIsAConstant(expression))
        return value_constant(machine->arena, mlirAffineConstantExprGetValue(expression),
                              known_here(machine));
    if (mlirAffineExprIsADim(expression))
        return inputs.items[mlirAffineDimExprGetPosition(expression)];
    if (mlirAffineExprIsASymbol(expression))
        return inputs.items[dimensions + mlirAffineSymbolExprGetPosition(expression)];
    const Operator operator = mlirAffineExprIsAAdd(expression)        ? OPERATOR_ADD
                              : mlirAffineExprIsAMul(expression)      ? OPERATOR_MULTIPLY
                              : mlirAffineExprIsAMod(expression)      ? OPERATOR_REMAINDER
                              : mlirAffineExprIsAFloorDiv(expression) ? OPERATOR_DIVIDE
                                                                      : OPERATOR_DIVIDE_UP;
    const Term shape = {
        operator,
        .operands = {
            affine_value(machine, mlirAffineBinaryOpExprGetLHS(expression), inputs, dimensions),
            affine_value(machine, mlirAffineBinaryOpExprGetRHS(expression), inputs, dimensions)}};
    Term *result = value_fold(machine->arena, shape);
    follow_address(machine, result, &shape);
    return result;
}

static Terms affine_results(Machine *machine, MlirAttribute attribute, Terms inputs) {
    const MlirAffineMap map = mlirAffineMapAttrGetValue(attribute);
    const Terms results = values_new(machine, (size_t)mlirAffineMapGetNumResults(map));
    for (size_t i = 0; i < results.count; i++)
        results.items[i] = affine_value(machine, mlirAffineMapGetResult(map, (intptr_t)i), inputs,
                                        mlirAffineMapGetNumDims(map));
    return results;
}

Terms access_indices(Machine *machine, MlirOperation op, intptr_t operand) {
    const MlirAttribute map = op_attribute(op, "map");
    const Terms inputs = operands_of(machine, op, operand + 1, -1);
    return map.ptr ? affine_results(machine, map, inputs) : inputs;
}

Term *affine_extreme(Machine *machine, MlirAttribute map, Terms inputs, Operator operator) {
    const Terms results = affine_results(machine, map, inputs);
    Term *extreme =
        results.count ? results.items[0] : value_opaque(machine->arena, false, KNOWN_AT_RUN_TIME);
    for (size_t i = 1; i < results.count; i++)
        extreme = value_binary(machine->arena, operator, extreme, results.items[i]);
    return extreme;
}

Term *affine_condition(Machine *machine, MlirAttribute attribute, Terms inputs) {
    const MlirIntegerSet set = mlirIntegerSetAttrGetValue(attribute);
    Term *zero = value_constant(machine->arena, 0, KNOWN_IN_KERNEL);
    Term *all = value_constant(machine->arena, 1, KNOWN_IN_KERNEL);
    for (intptr_t i = 0; i < mlirIntegerSetGetNumConstraints(set); i++) {
        Term *side = affine_value(machine, mlirIntegerSetGetConstraint(set, i), inputs,
                                  mlirIntegerSetGetNumDims(set));
        const Term test = {OPERATOR_COMPARE, .operands = {side, zero},
                           .number = mlirIntegerSetIsConstraintEq(set, i) ? EQUAL : GREATER_EQUAL};
        all = value_binary(machine->arena, OPERATOR_AND, all, value_fold(machine->arena, test));
    }
    return all;
}

void walk_affine(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    const Terms inputs = operands_of(machine, op, 0, -1);
    for (size_t i = 0; behaviour->operator != OPERATOR_ADD && i < inputs.count; i++)
        buffer_escape(machine, inputs.items[i]);
    bind_result(machine, op,
                affine_extreme(machine, op_attribute(op, "map"), inputs, behaviour->operator));
}
