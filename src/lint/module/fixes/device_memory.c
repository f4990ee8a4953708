// Fixes for device memory that the host uses.
#include "lint/module/fixes/mender.h"

#include <mlir-c/BuiltinTypes.h>

bool share_device_allocation(Mender *mender) {
    const MlirOperation op = mender->origin;
    if (role_of(op) != ROLE_ALLOCATE_DEVICE || mender->is_synchronous)
        return false;
    const MlirValue buffer = first_result(op);
    replace_gpu_op(mender, op,
                   LINES(mender, "%s = gpu.alloc host_shared (%s) : %s", NAME(mender, buffer),
                         sizes_of(mender, op), TYPE(mender, buffer)));
    return mender_say(mender, "fix-share", buffer);
}

// The ops of one block that work on a copy of `buffer`.
typedef struct {
    MlirValue buffer;
    MlirOperation first;
    MlirOperation last;
} Stretch;

static bool has_device_work(MlirOperation function) {
    const Survey survey = survey_take(function);
    return survey_has_gpu(&survey);
}

static void find_device_work(MlirOperation op, void *is_found) {
    const MlirOperation callee =
        role_of(op) == ROLE_CALL ? op_symbol(op, "callee") : (MlirOperation){NULL};
    *(bool *)is_found |=
        text_starts_with(op_name(op), "gpu.") || (callee.ptr && has_device_work(callee));
}

static bool is_on_host_alone(Stretch stretch) {
    bool meets_device = false;
    for (MlirOperation op = stretch.first;; op = mlirOperationGetNextInBlock(op)) {
        op_walk(op, find_device_work, &meets_device);
        if (op.ptr == stretch.last.ptr)
            return !meets_device && role_of(op) != ROLE_YIELD && role_of(op) != ROLE_BRANCH;
    }
}

// From a use back to the whole buffer: out of the views, whose users all come along, and out of the
// callees.
static Stretch stretch_of(Arena *arena, const HostUse *use) {
    Stretch stretch = {use->buffer, use->op, use->op};
    for (const Trail *trail = use->trail;;) {
        const MlirOperation view = value_definition(stretch.buffer);
        if (role_is_view(role_of(view))) {
            const Reach reach = reach_of(arena, stretch.buffer);
            if (reach.is_in_other_blocks || !reach.last.ptr)
                return (Stretch){0};
            stretch = (Stretch){mlirOperationGetOperand(view, 0), view, reach.last};
        } else if (!view.ptr && trail && role_of(trail->op) == ROLE_CALL &&
                   op_symbol(trail->op, "callee").ptr ==
                       mlirBlockGetParentOperation(value_block(stretch.buffer)).ptr &&
                   !has_device_work(op_symbol(trail->op, "callee"))) {
            const intptr_t number = mlirBlockArgumentGetArgNumber(stretch.buffer);
            stretch = (Stretch){mlirOperationGetOperand(trail->op, number), trail->op, trail->op};
            trail = trail->earlier;
        } else {
            return stretch;
        }
    }
}

// One copy serves a whole loop.
static Stretch widened(Stretch stretch) {
    for (;;) {
        const MlirOperation outer = mlirOperationGetParentOperation(stretch.first);
        const Stretch wider = {stretch.buffer, outer, outer};
        if (role_of(outer) == ROLE_FUNCTION || !is_visible_at(stretch.buffer, outer) ||
            !is_on_host_alone(wider))
            return stretch;
        stretch = wider;
    }
}

static bool stretch_holds(const Stretch *stretch, MlirOperation op) {
    const MlirOperation holder = op_within(mlirOperationGetBlock(stretch->first), op);
    return holder.ptr && !mlirOperationIsBeforeInBlock(holder, stretch->first) &&
           !mlirOperationIsBeforeInBlock(stretch->last, holder);
}

// Whether the host writes the buffer there. False in `is_closed` if a view of the copy outlives it.
static bool is_written_in(Mender *mender, const Stretch *stretch, bool *is_closed) {
    bool is_written = false;
    VEC_EACH(use, &mender->flaw->site->host_uses) {
        const Stretch other = use->use == USE_READ ? (Stretch){0} : stretch_of(mender->arena, use);
        is_written |=
            use->use != USE_READ && (!other.first.ptr || stretch_holds(stretch, other.first));
    }
    EACH_USER(user, stretch->buffer) {
        const MlirValue result = first_result(user);
        if (!stretch_holds(stretch, user) || !result.ptr ||
            !type_is_memref(mlirValueGetType(result)))
            continue;
        const Reach reach = reach_of(mender->arena, result);
        VEC_EACH(later, &reach.users)
            *is_closed &= stretch_holds(stretch, *later);
    }
    return is_written;
}

static const char *transfer(Mender *mender, MlirValue buffer, const char *to, const char *from) {
    const char *type = TYPE(mender, buffer);
    if (mender->is_synchronous)
        return LINES(mender, "gpu.memcpy %s, %s : %s, %s", to, from, type, type);
    const char *idle = FRESH(mender, buffer, "idle"), *copied = FRESH(mender, buffer, "copied");
    return LINES(mender,
                 "%s = gpu.wait async\n%s = gpu.memcpy async [%s] %s, %s : %s, %s\ngpu.wait [%s]",
                 idle, copied, idle, to, from, type, type, copied);
}

static bool copy_around(Mender *mender, const Stretch *stretch) {
    const MlirValue buffer = stretch->buffer;
    bool is_closed = true;
    const bool is_written = is_written_in(mender, stretch, &is_closed);
    const char *name = NAME(mender, buffer), *type = TYPE(mender, buffer), *sizes = NULL;
    const char *copy = FRESH(mender, buffer, "host"), *dims = dims_of(mender, buffer, name, &sizes);
    editor_before(&mender->editor, stretch->first,
                  LINES(mender, "%s%s = memref.alloc(%s) : %s\n%s", dims, copy, sizes, type,
                        transfer(mender, buffer, copy, name)));
    EACH_USER(user, buffer)
    if (stretch_holds(stretch, user))
        editor_rename_in(&mender->editor, user, buffer, copy);
    if (is_written)
        editor_after(&mender->editor, stretch->last, transfer(mender, buffer, name, copy));
    editor_after(&mender->editor, stretch->last,
                 LINES(mender, "memref.dealloc %s : %s", copy, type));
    return is_closed;
}

// Uses that follow each other in a block, with no GPU work between them, share one copy.
static bool absorb(Stretch *stretch, const Stretch *next) {
    if (stretch->buffer.ptr != next->buffer.ptr ||
        mlirOperationGetBlock(stretch->first).ptr != mlirOperationGetBlock(next->first).ptr)
        return false;
    Stretch both = *stretch;
    both.first = mlirOperationIsBeforeInBlock(next->first, both.first) ? next->first : both.first;
    both.last = mlirOperationIsBeforeInBlock(both.last, next->last) ? next->last : both.last;
    if (!stretch_holds(stretch, next->last) && !is_on_host_alone(both))
        return false;
    *stretch = both;
    return true;
}

bool copy_back(Mender *mender) {
    enum { MOST_USES = 64 };
    const Site *site = mender->flaw->site;
    VEC(Stretch) stretches = {0};
    if (!site || !site->host_uses.count || site->host_uses.count > MOST_USES)
        return false;
    VEC_EACH(use, &site->host_uses) {
        Stretch stretch = stretch_of(mender->arena, use);
        if (!stretch.first.ptr || !has_plain_layout(mlirValueGetType(stretch.buffer)) ||
            !is_on_host_alone(stretch))
            return false;
        stretch = widened(stretch);
        bool is_absorbed = false;
        VEC_EACH(earlier, &stretches)
            is_absorbed = is_absorbed || absorb(earlier, &stretch);
        if (!is_absorbed)
            VEC_PUSH(mender->arena, &stretches, stretch);
    }
    VEC_EACH(stretch, &stretches)
        if (!copy_around(mender, stretch))
            return false;
    return mender_say(mender, "fix-copy", first_result(site->op));
}

// Both sides reach registered memory, at a cost to the device.
bool move_to_registered_memory(Mender *mender) {
    const Site *site = mender->flaw->site;
    if (!site || role_of(site->op) != ROLE_ALLOCATE_DEVICE || site->is_mixed)
        return false;
    const MlirValue buffer = first_result(site->op);
    replace_gpu_op(mender, site->op,
                   LINES(mender, "%s = memref.alloc(%s) : %s\n%s", NAME(mender, buffer),
                         sizes_of(mender, site->op), TYPE(mender, buffer),
                         registration_of(mender, "gpu.host_register", buffer)));
    VEC_EACH(dealloc, &site->frees) {
        const MlirValue freed = freed_buffer(*dealloc);
        replace_gpu_op(mender, *dealloc,
                       LINES(mender, "%s\nmemref.dealloc %s : %s",
                             registration_of(mender, "gpu.host_unregister", freed),
                             NAME(mender, freed), TYPE(mender, freed)));
    }
    mender->is_unsafe = site->is_handed_on;
    return mender_say(mender, "fix-register", buffer);
}
