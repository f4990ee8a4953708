// Predicts what happens to the ops inside an op that a pass rewrites. A census knows only the name
// of an op's function and parent, so they follow once every op of that name has gone.
#include "trace/prediction.h"

static bool share_place(const Entry *left, const Entry *right) {
    return left->group.kind.place == right->group.kind.place &&
           left->group.kind.is_in_launch == right->group.kind.is_in_launch;
}

// Whether `holder` could be the op that `inner` lies in.
static bool may_hold(const Entry *holder, const Entry *inner) {
    const OpKind *outer = &holder->group.kind, *kind = &inner->group.kind;
    if (holder->op->is_function)
        return inner->function == holder->op && !(outer->traits & TRAIT(DECLARATION)) &&
               (outer->place == PLACE_KERNEL) == is_in_gpu_module(kind);
    return inner->parent == holder->op && share_place(holder, inner);
}

// Whether an op that could hold this one is still there.
static Share holder_left(const Prediction *prediction, const Entry *inner, const OpInfo *holder) {
    Share share = SHARE_NEVER;
    VEC_EACH(entry, &prediction->entries) {
        if (entry->op != holder || !may_hold(entry, inner))
            continue;
        if (!entry->group.is_unsure)
            return SHARE_ALWAYS;
        share = SHARE_SOMETIMES;
    }
    return share;
}

// The created op that takes over the body: of several, one that limits what the body may hold.
static const OpInfo *heir_of(const PredictedRewrite *rewrite) {
    const OpInfo *heir = NULL;
    VEC_EACH(creation, &rewrite->effect->creates) {
        const bool has_body = creation->op->is_function || (creation->traits & TRAIT(REGIONS));
        if (has_body && creation->op->is_function == rewrite->entry.op->is_function &&
            (!heir || creation->op->is_single_block))
            heir = creation->op;
    }
    return heir || rewrite->entry.op->is_function ? heir : rewrite->entry.parent;
}

static bool is_structured(const OpInfo *op) { return text_starts_with(op->name, "linalg."); }

// The outermost loop that a linalg op becomes, or the linalg.generic that another op becomes.
static const OpInfo *new_holder(const OpInfo *source, const Effect *effect) {
    const OpInfo *holder = NULL;
    VEC_EACH(creation, &effect->creates) {
        const char *name = creation->op->name;
        if (is_structured(source)
                ? text_ends_with(name, ".parallel") || (!holder && text_ends_with(name, ".for"))
                : text_equal(name, "linalg.generic"))
            holder = creation->op;
    }
    return holder;
}

const OpInfo *regions_parent_of(const Entry *source, const Effect *effect, const OpInfo *made) {
    const OpInfo *holder = new_holder(source->op, effect);
    const bool is_inside = holder && made != holder && !made->is_hoisted &&
                           (!is_structured(holder) || made->is_scalar);
    return is_inside ? holder : source->parent;
}

static void move_to_launch(Entry *entry) {
    entry->group.kind.place = PLACE_KERNEL;
    entry->group.kind.is_in_launch = true;
}

static bool makes_launch(const PredictedRewrite *rewrite) {
    const OpInfo *heir = heir_of(rewrite);
    return heir && text_equal(heir->name, "gpu.launch") && heir != rewrite->entry.parent &&
           heir != rewrite->entry.op;
}

static void follow(Prediction *prediction, const PredictedRewrite *rewrite) {
    const OpInfo *holder = rewrite->entry.op, *heir = heir_of(rewrite);
    const bool becomes_launch = makes_launch(rewrite);
    VEC_EACH(entry, &prediction->entries) {
        if (!may_hold(&rewrite->entry, entry) || holder_left(prediction, entry, holder))
            continue;
        *(holder->is_function ? &entry->function : &entry->parent) = heir;
        entry->group.kind.function = entry->function ? entry->function->name : NULL;
        if (becomes_launch && entry->op != heir)
            move_to_launch(entry);
    }
}

static bool is_nested_on_host(const Entry *entry) {
    return entry->group.kind.place == PLACE_HOST && entry->function && entry->parent &&
           !text_equal(entry->op->name, "gpu.launch");
}

// An op that lay deeper in the loops follows once none that could hold it is left on the host. Any
// other that is nested may be in either place.
static void follow_launches(Prediction *prediction) {
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        VEC_EACH(entry, &prediction->entries) {
            if (!is_nested_on_host(entry) || holder_left(prediction, entry, entry->parent))
                continue;
            move_to_launch(entry);
            has_moved = true;
        }
    }
    VEC_EACH(entry, &prediction->entries) {
        if (!is_nested_on_host(entry))
            continue;
        entry->group.is_unsure = true;
        Entry twin = *entry;
        move_to_launch(&twin);
        VEC_PUSH(prediction->arena, &prediction->created, twin);
    }
    prediction_compact(prediction);
}

void regions_follow(Prediction *prediction) {
    bool has_new_launch = false;
    VEC_EACH(rewrite, &prediction->rewrites) {
        if (!(rewrite->entry.group.kind.traits & TRAIT(REGIONS)))
            continue;
        follow(prediction, rewrite);
        has_new_launch |= makes_launch(rewrite);
    }
    if (has_new_launch)
        follow_launches(prediction);
}

// The branches may lie in a function that is made with them, or in the op that a terminator ends.
static bool may_branch_elsewhere(const PredictedRewrite *rewrite) {
    VEC_EACH(creation, &rewrite->effect->creates)
        if (creation->op->is_function)
            return true;
    return text_ends_with(rewrite->entry.op->name, ".yield");
}

void regions_check_branches(Prediction *prediction) {
    VEC_EACH(rewrite, &prediction->rewrites) {
        const Entry *entry = &rewrite->entry;
        if (!entry->parent || !entry->parent->is_single_block || may_branch_elsewhere(rewrite))
            continue;
        const Share left = holder_left(prediction, entry, entry->parent);
        VEC_EACH(creation, &rewrite->effect->creates)
            if (creation->op->is_branch && left != SHARE_NEVER)
                prediction_fail(prediction, entry,
                                left == SHARE_ALWAYS && creation->is_sure &&
                                    !entry->group.is_unsure,
                                "`%s` becomes branches inside `%s`, which must stay one block",
                                entry->parent->name);
    }
}

void regions_outline(Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries) {
        OpKind *kind = &entry->group.kind;
        if (!kind->is_in_launch || !prediction_reaches(prediction, entry))
            continue;
        kind->is_in_launch = false;
        entry->function = effects_op("gpu.func");
        kind->function = entry->function->name;
        entry->parent = entry->parent == effects_op("gpu.launch") ? NULL : entry->parent;
        prediction->has_changed = true;
    }
}

void regions_serialise(Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries) {
        if (!is_in_gpu_module(&entry->group.kind) || !prediction_reaches(prediction, entry))
            continue;
        if (trace_is_leftover(&entry->group, TARGET_CPU) &&
            !text_starts_with(entry->group.kind.name, "spirv."))
            prediction_fail(prediction, entry, !entry->group.is_unsure,
                            "`%s` is still in a kernel when `%s` translates it",
                            prediction->step->name);
        entry->group.count = 0;
    }
    prediction_compact(prediction);
}
