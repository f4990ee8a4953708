// Fixes for a missing wait. A `gpu.wait` on the host ends the stream of its token, so it is added
// as it stands only where nothing later needs that stream.
#include "lint/module/fixes/mender.h"

// A token of the unawaited work, and the op of its block that must come after the wait.
typedef struct {
    MlirValue token;
    MlirOperation anchor;
} Gap;

// Where no token reaches the use, the work is awaited at the end of its own block.
static Gap gap_of(const Mender *mender) {
    const Flaw *flaw = mender->flaw;
    if (flaw->token.ptr)
        return (Gap){flaw->token, flaw->anchor};
    return (Gap){token_of(mender->arena, flaw->other),
                 mlirBlockGetTerminator(mlirOperationGetBlock(flaw->other))};
}

static void put_before(Mender *mender, MlirOperation anchor, const char *text) {
    if (role_of(anchor) == ROLE_YIELD)
        editor_append(&mender->editor, mlirOperationGetBlock(anchor), text);
    else
        editor_before(&mender->editor, anchor, text);
}

// Whether an op other than `except` takes a token of this stream from the anchor on.
static bool is_needed_later(Arena *arena, Gap gap, MlirOperation except) {
    const MlirBlock block = mlirOperationGetBlock(gap.anchor);
    ValueList tokens = {0};
    Map seen = {.arena = arena};
    MlirValue start = gap.token;
    for (MlirOperation op = value_definition(start); role_of(op) != ROLE_WAIT;
         op = value_definition(start)) {
        if (!op.ptr || !text_starts_with(op_name(op), "gpu.") ||
            dependencies_of(arena, op).count != 1)
            return true;
        start = mlirOperationGetOperand(op, 0);
    }
    VEC_PUSH(arena, &tokens, start);
    for (size_t i = 0; i < tokens.count; i++) {
        EACH_USER(user, tokens.items[i]) {
            const MlirOperation holder = op_within(block, user);
            if (user.ptr != except.ptr &&
                (!holder.ptr || !mlirOperationIsBeforeInBlock(holder, gap.anchor)))
                return true;
            if (role_of(user) != ROLE_WAIT && token_of(arena, user).ptr &&
                !map_get(&seen, KEY_OF(user)))
                VEC_PUSH(arena, &tokens, token_of(arena, user));
            map_put(&seen, KEY_OF(user), user.ptr);
        }
    }
    return value_block(start).ptr != block.ptr;
}

// Work on another stream waits on the device, which keeps the host free.
bool add_dependency(Mender *mender) {
    const Gap gap = gap_of(mender);
    const MlirOperation use = mender->flaw->at;
    const ValueList own = dependencies_of(mender->arena, use);
    if (!mender->flaw->token.ptr || gap.anchor.ptr != use.ptr || own.count != 1 ||
        !token_of(mender->arena, use).ptr)
        return false;
    const MlirOperation start = value_definition(own.items[0]);
    if (role_of(start) != ROLE_WAIT || !is_visible_at(gap.token, start))
        return false;
    ValueList all = dependencies_of(mender->arena, start);
    VEC_PUSH(mender->arena, &all, gap.token);
    editor_replace(&mender->editor, start,
                   LINES(mender, "%s = gpu.wait async [%s]", NAME(mender, own.items[0]),
                         names_of(mender, all)));
    return mender_say(mender, "fix-depend", gap.token);
}

bool move_wait_up(Mender *mender) {
    const Gap gap = gap_of(mender);
    if (!mender->flaw->token.ptr)
        return false;
    EACH_USER(wait, gap.token) {
        if (role_of(wait) != ROLE_WAIT || mlirOperationGetNumResults(wait) ||
            mlirOperationGetNumOperands(wait) != 1 ||
            mlirOperationGetBlock(wait).ptr != mlirOperationGetBlock(gap.anchor).ptr ||
            is_needed_later(mender->arena, gap, wait))
            continue;
        put_before(mender, gap.anchor, editor_quote(&mender->editor, wait));
        editor_remove(&mender->editor, wait);
        return mender_say(mender, "fix-move", gap.token);
    }
    return false;
}

bool add_wait(Mender *mender) {
    const Gap gap = gap_of(mender);
    if (!gap.token.ptr || !gap.anchor.ptr)
        return false;
    const char *token = NAME(mender, gap.token);
    if (is_needed_later(mender->arena, gap, (MlirOperation){NULL})) {
        const char *done = FRESH(mender, gap.token, "done");
        put_before(mender, gap.anchor,
                   LINES(mender, "%s = gpu.wait async [%s]\ngpu.wait [%s]", done, token, done));
    } else {
        put_before(mender, gap.anchor, LINES(mender, "gpu.wait [%s]", token));
    }
    return mender_say(mender, "fix-wait", gap.token);
}
