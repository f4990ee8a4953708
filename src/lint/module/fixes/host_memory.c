// Fixes for host memory that a kernel uses. They change the buffer where it is made, so one edit
// serves every launch and every view.
#include "lint/module/fixes/mender.h"

#include <mlir-c/BuiltinTypes.h>

#define REGISTER "gpu.host_register"
#define UNREGISTER "gpu.host_unregister"

// NULL for a buffer that only a pass makes, or a module that had nothing to analyse.
static const Site *site_of(const Mender *mender) {
    const Analysis *analysis = mender->lint->dossier->analysis;
    if (mender->flaw && mender->flaw->site)
        return mender->flaw->site;
    return analysis ? map_get(&analysis->sites, KEY_OF(mender->origin)) : NULL;
}

static bool is_memref_allocation(MlirOperation op) {
    return op_is(op, "memref.alloc") || op_is(op, "memref.alloca");
}

// Its cast goes with it, if nothing else needs that.
static void remove_registration(Mender *mender, MlirOperation op, const Site *site) {
    const MlirValue any = mlirOperationGetOperand(op, 0);
    editor_remove(&mender->editor, op);
    EACH_USER(user, any)
    if (user.ptr != op.ptr)
        return;
    if (role_of(value_definition(any)) == ROLE_CAST && !site->is_mixed)
        editor_remove(&mender->editor, value_definition(any));
}

// Code that cannot be seen may free the buffer as it always did. Where the user registers it, only
// at the wrong time, that is the way to keep.
bool share_allocation(Mender *mender) {
    const Site *site = site_of(mender);
    const MlirOperation op = mender->origin;
    if (!is_memref_allocation(op) || mender->is_synchronous || !site || site->is_mixed ||
        site->is_handed_on || site->registrations.count)
        return false;
    const MlirValue buffer = first_result(op);
    editor_replace(&mender->editor, op,
                   LINES(mender, "%s = gpu.alloc host_shared (%s) : %s", NAME(mender, buffer),
                         sizes_of(mender, op), TYPE(mender, buffer)));
    VEC_EACH(dealloc, &site->frees) {
        if (!op_is(*dealloc, "memref.dealloc"))
            return false;
        editor_replace(&mender->editor, *dealloc,
                       gpu_dealloc_of(mender, mlirOperationGetOperand(*dealloc, 0), false));
    }
    return mender_say(mender, "fix-share", buffer);
}

// Which of its registrations and unregistrations have to go. Gives whether one of the latter stays.
static bool clear_registrations(Mender *mender, const Site *site) {
    bool is_unregistered = false;
    VEC_EACH(op, &site->registrations) {
        if (role_of(*op) == ROLE_UNREGISTER && !mender->defect->other.source)
            is_unregistered = true;
        else
            remove_registration(mender, *op, site);
    }
    return is_unregistered;
}

static void unregister_at_end(Mender *mender, MlirValue buffer, const Site *site) {
    Blocks ends = {0};
    if (role_of(value_definition(buffer)) == ROLE_ALLOCATE_STACK &&
        ends_of_life(mender->arena, buffer, &ends))
        VEC_EACH(end, &ends)
            editor_append(&mender->editor, *end, registration_of(mender, UNREGISTER, buffer));
    for (size_t i = 0; site && !site->is_mixed && i < site->frees.count; i++) {
        const MlirOperation dealloc = site->frees.items[i];
        if (op_is(dealloc, "memref.dealloc"))
            editor_before(&mender->editor, dealloc,
                          registration_of(mender, UNREGISTER, mlirOperationGetOperand(dealloc, 0)));
    }
}

static bool is_constant_global(const Mender *mender) {
    const MlirOperation global = op_symbol(mender->origin, "name");
    return global.ptr && op_attribute(global, "constant").ptr;
}

// A driver cannot pin the read-only pages of a constant.
bool register_allocation(Mender *mender) {
    const Site *site = site_of(mender);
    const MlirOperation op = mender->origin;
    const bool is_global = role_of(op) == ROLE_GLOBAL;
    if (is_global ? is_constant_global(mender)
                  : !is_memref_allocation(op) && !op_is(op, "memref.realloc"))
        return false;
    const MlirValue buffer = first_result(op);
    const bool is_unregistered = site && !site->is_mixed && clear_registrations(mender, site);
    editor_after(&mender->editor, op, registration_of(mender, REGISTER, buffer));
    Blocks ends = {0};
    if (!is_unregistered && is_global && !reach_of(mender->arena, buffer).is_returned &&
        ends_of_life(mender->arena, buffer, &ends))
        VEC_EACH(end, &ends)
            editor_append(&mender->editor, *end, registration_of(mender, UNREGISTER, buffer));
    else if (!is_unregistered)
        unregister_at_end(mender, buffer, site);
    return mender_say(mender, "fix-register", buffer);
}

// Gives the op's result another name, and that name.
static const char *rename_result(Mender *mender, MlirOperation op, const char *role) {
    const Extent extent = lexer_extent(mender->editor.lexer, op);
    const char *name = FRESH(mender, first_result(op), role);
    mender->editor.has_failed |= extent.first + 2 != extent.name;
    editor_splice(&mender->editor, extent.first, extent.first + 1, name);
    return name;
}

// The old name is given to the copy. Gives the name of the global itself.
static const char *copy_global(Mender *mender, const char *allocate) {
    const MlirValue buffer = first_result(mender->origin);
    const char *global = rename_result(mender, mender->origin, "global");
    const char *name = NAME(mender, buffer), *type = TYPE(mender, buffer);
    editor_after(&mender->editor, mender->origin,
                 LINES(mender, "%s = %s() : %s\nmemref.copy %s, %s : %s to %s", name, allocate,
                       type, global, name, type, type));
    return global;
}

typedef struct {
    MlirAttribute name;
    size_t count;
} Mentions;

static void count_mentions(MlirOperation op, void *data) {
    Mentions *mentions = data;
    mentions->count +=
        role_of(op) == ROLE_GLOBAL && mlirAttributeEqual(op_attribute(op, "name"), mentions->name);
}

// A copy and its global must not be told apart: either never changes, or no other op names it.
bool share_copy_of_global(Mender *mender) {
    const Site *site = site_of(mender);
    if (role_of(mender->origin) != ROLE_GLOBAL || mender->is_synchronous)
        return false;
    const MlirValue buffer = first_result(mender->origin);
    const bool is_constant = is_constant_global(mender);
    Mentions mentions = {op_attribute(mender->origin, "name"), 0};
    Blocks ends = {0};
    if (!is_constant) {
        op_walk(mender->lint->module->verified, count_mentions, &mentions);
        if (!site || site->registrations.count || site->is_handed_on || mentions.count > 1 ||
            reach_of(mender->arena, buffer).is_returned ||
            !ends_of_life(mender->arena, buffer, &ends))
            return false;
    }
    const char *global = copy_global(mender, "gpu.alloc host_shared ");
    const char *name = NAME(mender, buffer), *type = TYPE(mender, buffer);
    for (size_t i = 0; i < ends.count && site->is_written; i++)
        editor_append(&mender->editor, ends.items[i],
                      LINES(mender, "memref.copy %s, %s : %s to %s", name, global, type, type));
    return mender_say(mender, "fix-copy", buffer);
}

bool register_copy(Mender *mender) {
    if (role_of(mender->origin) != ROLE_GLOBAL || !is_constant_global(mender))
        return false;
    const MlirValue buffer = first_result(mender->origin);
    copy_global(mender, "memref.alloc");
    editor_after(&mender->editor, mender->origin, registration_of(mender, REGISTER, buffer));
    Blocks ends = {0};
    if (!reach_of(mender->arena, buffer).is_returned && ends_of_life(mender->arena, buffer, &ends))
        VEC_EACH(end, &ends)
            editor_append(&mender->editor, *end,
                          LINES(mender, "%s\nmemref.dealloc %s : %s",
                                registration_of(mender, UNREGISTER, buffer), NAME(mender, buffer),
                                TYPE(mender, buffer)));
    return mender_say(mender, "fix-register-copy", buffer);
}

static const char *reachable_buffer(Mender *mender, const char *name, const char *sizes,
                                    MlirValue tensor) {
    const MlirType shape = mlirValueGetType(tensor);
    const char *type = memref_like(mender, shape, NULL, NULL);
    if (!mender->is_synchronous)
        return LINES(mender, "%s = gpu.alloc host_shared (%s) : %s", name, sizes, type);
    const char *any = FRESH(mender, tensor, "any");
    const char *element = type_print(mender->arena, mlirShapedTypeGetElementType(shape));
    return LINES(mender,
                 "%s = memref.alloc(%s) : %s\n%s = memref.cast %s : %s to memref<*x%s>\n" REGISTER
                 " %s : memref<*x%s>",
                 name, sizes, type, any, name, type, element, any, element);
}

// Bufferization allocates on the host, so the tensor is given a buffer before it can.
bool share_tensor(Mender *mender) {
    const MlirOperation op = mender->origin;
    const MlirValue tensor = first_result(op);
    if (!tensor.ptr || !mlirTypeIsARankedTensor(mlirValueGetType(tensor)) ||
        mlirRankedTensorTypeGetEncoding(mlirValueGetType(tensor)).ptr ||
        role_of(op) == ROLE_STRUCTURED || role_of(op) == ROLE_TENSOR_VIEW)
        return false;
    const char *buffer = FRESH(mender, tensor, "buffer"), *type = TYPE(mender, tensor);
    const char *memref = memref_like(mender, mlirValueGetType(tensor), NULL, NULL);
    const char *view = LINES(mender, "%s = bufferization.to_tensor %s restrict writable : %s to %s",
                             NAME(mender, tensor), buffer, memref, type);
    if (op_is(op, "tensor.empty")) {
        editor_replace(&mender->editor, op,
                       LINES(mender, "%s\n%s",
                             reachable_buffer(mender, buffer, sizes_of(mender, op), tensor), view));
        return mender_say(mender, "fix-tensor", tensor);
    }
    const char *value = rename_result(mender, op, "value"), *sizes = NULL;
    const char *dims = dims_of(mender, tensor, value, &sizes);
    editor_after(
        &mender->editor, op,
        LINES(mender,
              "%s%s\nbufferization.materialize_in_destination %s in writable %s : (%s, %s) "
              "-> ()\n%s",
              dims, reachable_buffer(mender, buffer, sizes, tensor), value, buffer, type, memref,
              view));
    return mender_say(mender, "fix-tensor", tensor);
}
