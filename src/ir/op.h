// Small conveniences over MLIR's C API.
#pragma once

#include "base/buffer.h"

#include <mlir-c/IR.h>

#define OP_CAST "builtin.unrealized_conversion_cast"

// Loops over the blocks of a region, and over the ops of a block.
#define EACH_BLOCK(block, region)                                                    \
    for (MlirBlock block = mlirRegionGetFirstBlock(region); !mlirBlockIsNull(block); \
         (block) = mlirBlockGetNextInRegion(block))
#define EACH_OP(op, block)                                                               \
    for (MlirOperation op = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(op); \
         (op) = mlirOperationGetNextInBlock(op))

// Loops over the ops that take a value, once for each use.
#define EACH_USER(user, value)                                                                     \
    for (MlirOpOperand user##_use = mlirValueGetFirstUse(value); !mlirOpOperandIsNull(user##_use); \
         user##_use = mlirOpOperandGetNextUse(user##_use))                                         \
        for (MlirOperation user = mlirOpOperandGetOwner(user##_use); (user).ptr; (user).ptr = NULL)

// Within one context, equal names have equal addresses.
const char *op_name(MlirOperation op);
bool op_is(MlirOperation op, const char *name);

// Null when the op lacks it.
MlirAttribute op_attribute(MlirOperation op, const char *name);

// The value of a string attribute, or NULL.
const char *op_string(MlirOperation op, const char *name);

// The first block of its first region. Null if there is none, as in a declaration.
MlirBlock op_body(MlirOperation op);

// Only for an op that has the attribute `function_type`.
MlirType op_function_type(MlirOperation function);

// Whether `inner` is `outer`, or lies within it.
bool op_holds(MlirOperation outer, MlirOperation inner);

// Whether all its operands are defined outside `outer`.
bool op_is_invariant(MlirOperation op, MlirOperation outer);

// Null for a block argument and for a null value.
MlirOperation value_definition(MlirValue value);
MlirBlock value_block(MlirValue value);

// Calls `visit` for the op and all within it, outer ops first.
void op_walk(MlirOperation op, void (*visit)(MlirOperation op, void *data), void *data);

char *op_print(Arena *arena, MlirOperation op);
char *type_print(Arena *arena, MlirType type);
char *attribute_print(Arena *arena, MlirAttribute attribute); // "" for a null one

// "arith" for "arith.addi".
char *dialect_of(Arena *arena, const char *name);

MlirStringRef ir_string(const char *text);

// An MlirStringCallback whose data is a Buffer.
void ir_append(MlirStringRef text, void *buffer);
