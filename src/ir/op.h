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

// Within one context, equal names have equal addresses.
const char *op_name(MlirOperation op);
bool op_is(MlirOperation op, const char *name);

// Null when the op lacks it.
MlirAttribute op_attribute(MlirOperation op, const char *name);

// The value of a string attribute, or NULL.
const char *op_string(MlirOperation op, const char *name);

// Calls `visit` for the op and all within it, outer ops first.
void op_walk(MlirOperation op, void (*visit)(MlirOperation op, void *data), void *data);

char *op_print(Arena *arena, MlirOperation op);
char *type_print(Arena *arena, MlirType type);

// "arith" for "arith.addi".
char *dialect_of(Arena *arena, const char *name);

MlirStringRef ir_string(const char *text);

// An MlirStringCallback whose data is a Buffer.
void ir_append(MlirStringRef text, void *buffer);
