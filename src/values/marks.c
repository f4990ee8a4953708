// A kernel cannot print a mark in order with its own output, so its launch gets one for all that
// the module's kernels print.
#include "values/marks.h"

#include "ir/op.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char START[] = "<passlint:";

typedef struct {
    const Module *module;
    VEC(MlirOperation) prints;
    VEC(MlirOperation) launches;
    Map unordered; // the functions that are called from where order is not fixed
} Marking;

const char *mark_text(Arena *arena, Rounding rounding) {
    return text_format(arena, "%s%d%d%d%.3e>", START, rounding.has_step, rounding.is_unsteady,
                       rounding.is_unordered, rounding.relative);
}

size_t mark_read(const char *text, Rounding *rounding) {
    const char *at = text + (*text == *START && text_starts_with(text, START) ? strlen(START) : 0);
    if (at == text || strspn(at, "01") < 3)
        return 0;
    char *end;
    *rounding = (Rounding){strtod(at + 3, &end), at[0] == '1', at[1] == '1', at[2] == '1'};
    return (size_t)(end - text) + (*end == '>');
}

static bool is_in_kernel(MlirOperation op) {
    while (!mlirOperationIsNull(op = mlirOperationGetParentOperation(op)))
        if (op_is(op, "gpu.launch") || op_is(op, "gpu.module"))
            return true;
    return false;
}

static bool is_unordered(const Marking *marking, MlirOperation op) {
    while (!mlirOperationIsNull(op = mlirOperationGetParentOperation(op)))
        if (op_is_among(op, "unordered") || op_is(op, "gpu.module") ||
            map_get(&marking->unordered, KEY_OF(op)))
            return true;
    return false;
}

static void find_prints(MlirOperation op, void *data) {
    Marking *marking = data;
    const MlirOperation callee = function_callee(marking->module, op);
    const bool is_call = !mlirOperationIsNull(callee);
    if (op_is(op, "gpu.launch") || op_is(op, "gpu.launch_func"))
        VEC_PUSH(arena_permanent(), &marking->launches, op);
    else if (op_is_among(op, "prints") ||
             (is_call && mlirBlockIsNull(op_body(callee)) && mlirOperationGetNumOperands(op)))
        VEC_PUSH(arena_permanent(), &marking->prints, op);
    else if (is_call && is_unordered(marking, op))
        map_put(&marking->unordered, KEY_OF(callee), marking);
}

static void put_mark(const Module *module, MlirOperation before, Rounding rounding) {
    Arena *arena = arena_permanent();
    const char *text = text_format(arena, "vector.print str \"%s\"", mark_text(arena, rounding));
    const MlirOperation mark =
        mlirOperationCreateParse(module->context, ir_string(text), ir_string(""));
    if (!mlirOperationIsNull(mark))
        mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(before), before, mark);
}

static Rounding wider(Rounding left, Rounding right) {
    return (Rounding){fmax(left.relative, right.relative), left.has_step || right.has_step,
                      left.is_unsteady || right.is_unsteady,
                      left.is_unordered || right.is_unordered};
}

Rounding marks_add(const Module *module) {
    Marking marking = {module, .unordered.arena = arena_permanent()};
    op_walk(module->op, find_prints, &marking);
    Rounding of_kernels = {0}, widest = {0};
    VEC_EACH(op, &marking.prints) {
        Rounding rounding = rounding_of_operands(module, *op);
        rounding.is_unordered = is_unordered(&marking, *op);
        widest = wider(widest, rounding);
        if (is_in_kernel(*op))
            of_kernels = wider(of_kernels, rounding);
        else
            put_mark(module, *op, rounding);
    }
    VEC_EACH(launch, &marking.launches)
        if (of_kernels.is_unordered)
            put_mark(module, *launch, of_kernels);
    return widest;
}
