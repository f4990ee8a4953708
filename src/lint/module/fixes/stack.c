// Fixes for an alloca in a loop: take it out, or give its space back in each iteration. None is
// right for a buffer that outlives its iteration.
#include "lint/module/fixes/mender.h"

#include <string.h>

static bool outlives_iteration(const Reach *reach) {
    return reach->is_yielded || reach->is_stored || reach->is_returned;
}

// The op that it goes before. A loop made of branches is left for the function's first block.
static MlirOperation place_outside(const Flaw *flaw) {
    const bool is_structured = role_is_loop(role_of(flaw->other));
    const MlirOperation outer = is_structured ? flaw->other : function_of(flaw->at);
    if (!outer.ptr || !op_holds(outer, flaw->at))
        return (MlirOperation){NULL};
    for (MlirOperation op = flaw->at; op.ptr != outer.ptr;) {
        op = mlirOperationGetParentOperation(op);
        if (role_of(op) == ROLE_PARALLEL || role_of(op) == ROLE_LAUNCH)
            return (MlirOperation){NULL};
    }
    return is_structured
               ? outer
               : mlirBlockGetTerminator(mlirRegionGetFirstBlock(mlirOperationGetRegion(outer, 0)));
}

// Its text from the `=` on.
static const char *right_side(Mender *mender, MlirOperation op) {
    const char *equals = strchr(editor_quote(&mender->editor, op), '=');
    return equals ? equals : "";
}

// A constant that it takes goes with it, unless that would have to change its name.
static bool hoist_operands(Mender *mender, MlirOperation op, MlirOperation place, Texts *lines) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++) {
        const MlirValue operand = mlirOperationGetOperand(op, i);
        const MlirOperation constant = value_definition(operand);
        if (is_visible_at(operand, place))
            continue;
        if (role_of(constant) != ROLE_CONSTANT ||
            !text_equal(name_for_outer_scope(mender, operand, function_of(op)),
                        NAME(mender, operand)))
            return false;
        const size_t count = lines->count;
        texts_add_once(mender->arena, lines, editor_quote(&mender->editor, constant));
        if (lines->count > count)
            editor_remove(&mender->editor, constant);
    }
    return true;
}

bool hoist_out_of_loop(Mender *mender) {
    const MlirOperation op = mender->flaw->at, place = place_outside(mender->flaw);
    const MlirValue buffer = first_result(op);
    if (!place.ptr || !function_of(op).ptr)
        return false;
    const Reach reach = reach_of(mender->arena, buffer);
    Texts lines = {0};
    if ((outlives_iteration(&reach) && !mender->defect->is_descriptor) ||
        !hoist_operands(mender, op, place, &lines))
        return false;
    editor_remove(&mender->editor, op);
    VEC_PUSH(mender->arena, &lines,
             LINES(mender, "%s %s", name_for_outer_scope(mender, buffer, function_of(op)),
                   right_side(mender, op)));
    editor_before(&mender->editor, place, texts_join(mender->arena, &lines, "\n"));
    return mender_say(mender, "fix-hoist", buffer);
}

// The last op of its block that needs the space. Null when one in another block does.
static MlirOperation last_need(Mender *mender) {
    const MlirOperation op = mender->flaw->at;
    const Reach reach = reach_of(mender->arena, first_result(op));
    if (outlives_iteration(&reach) || reach.is_in_other_blocks)
        return (MlirOperation){NULL};
    return reach.last.ptr ? reach.last : op;
}

static bool is_used_after(MlirValue value, MlirOperation last) {
    EACH_USER(user, value) {
        const MlirOperation holder = op_within(mlirOperationGetBlock(last), user);
        if (!holder.ptr || mlirOperationIsBeforeInBlock(last, holder))
            return true;
    }
    return false;
}

// What is used later leaves the scope under the name that it has in it. A scope holds one block, so
// an op that lowers to several cannot stand in it.
bool scope_iteration(Mender *mender) {
    const MlirOperation first = mender->flaw->at, last = last_need(mender);
    if (!last.ptr)
        return false;
    ValueList kept = {0};
    Texts types = {0};
    for (MlirOperation op = first, end = mlirOperationGetNextInBlock(last); op.ptr != end.ptr;
         op = mlirOperationGetNextInBlock(op)) {
        const MlirValue result = first_result(op);
        if (mlirOperationGetNumRegions(op) || mlirOperationGetNumResults(op) > 1 ||
            (role_of(op) == ROLE_ALLOCATE_STACK && is_used_after(result, last)))
            return false;
        if (result.ptr && is_used_after(result, last)) {
            VEC_PUSH(mender->arena, &kept, result);
            VEC_PUSH(mender->arena, &types, TYPE(mender, result));
        }
    }
    const char *names = names_of(mender, kept), *list = texts_join(mender->arena, &types, ", ");
    editor_wrap(&mender->editor, first, last,
                kept.count ? LINES(mender, "%s = memref.alloca_scope -> (%s) {", names, list)
                           : "memref.alloca_scope {",
                kept.count ? LINES(mender, "  memref.alloca_scope.return %s : %s\n}", names, list)
                           : "}");
    return mender_say(mender, "fix-scope", first_result(first));
}

// This is what a scope lowers to, and it may span any ops. It frees the later allocas too.
bool restore_stack(Mender *mender) {
    const MlirOperation first = mender->flaw->at;
    const MlirBlock block = mlirOperationGetBlock(first);
    if (!last_need(mender).ptr || !mender->defect->is_on_host)
        return false;
    for (MlirOperation op = first; op.ptr; op = mlirOperationGetNextInBlock(op)) {
        if (role_of(op) != ROLE_ALLOCATE_STACK && !op_spills_descriptor(op))
            continue;
        const Reach reach = reach_of(mender->arena, first_result(op));
        if (outlives_iteration(&reach) || reach.is_in_other_blocks)
            return false;
    }
    const char *saved = FRESH(mender, (MlirValue){NULL}, "stack");
    editor_before(&mender->editor, first,
                  LINES(mender, "%s = llvm.intr.stacksave : !llvm.ptr", saved));
    editor_append(&mender->editor, block,
                  LINES(mender, "llvm.intr.stackrestore %s : !llvm.ptr", saved));
    return mender_say(mender, "fix-restore", first_result(first));
}
