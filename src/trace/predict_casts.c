// Predicts unrealized casts. A census has no values, so this goes by which ops have types that LLVM
// replaces: casts stand between those that are converted and those that are not yet. They outlive
// the conversion of the rest, until a pass that folds them comes after it.
#include "ir/op.h"
#include "trace/prediction.h"

// An op whose only such type is an n-D vector needs no cast from one that has none.
static bool may_share_no_type(const Entry *entry, const Entry *neighbour) {
    const Traits kinds = TRAIT(ND_VECTOR) | TRAIT(MEMREF) | TRAIT(INDEX);
    const Traits others = neighbour->group.kind.traits & kinds;
    return (entry->group.kind.traits & kinds) == TRAIT(ND_VECTOR) && others &&
           !(others & TRAIT(ND_VECTOR));
}

// Whether ops that need casts are left beside this one.
static Share unconverted_beside(const Prediction *prediction, const Entry *neighbour) {
    Share share = SHARE_NEVER;
    VEC_EACH(entry, &prediction->entries) {
        const Traits traits = entry->group.kind.traits;
        if (!(traits & TRAIT(RETYPED)) ||
            is_in_gpu_module(&entry->group.kind) != is_in_gpu_module(&neighbour->group.kind))
            continue;
        if (!entry->group.is_unsure && !entry->op->is_placeholder &&
            !may_share_no_type(entry, neighbour) &&
            !(traits & (TRAIT(UNUSED) | TRAIT(DECLARATION))))
            return SHARE_ALWAYS;
        share = SHARE_SOMETIMES;
    }
    return share;
}

void casts_erase(Prediction *prediction) {
    const OpInfo *cast = effects_op(OP_CAST);
    const bool folds_pairs = prediction->effects->habits & HABIT_ERASES_CAST_PAIRS;
    VEC_EACH(entry, &prediction->entries) {
        if (entry->op != cast || !prediction_reaches(prediction, entry))
            continue;
        const Share alive = unconverted_beside(prediction, entry);
        prediction->has_changed |= alive != SHARE_ALWAYS;
        entry->group.is_unsure |= alive != SHARE_ALWAYS;
        if (alive == SHARE_NEVER && folds_pairs)
            entry->group.count = 0;
    }
    prediction_compact(prediction);
}

static bool changes_types(const PredictedRewrite *rewrite) {
    const Traits traits = rewrite->entry.group.kind.traits;
    bool is_converted = false;
    VEC_EACH(creation, &rewrite->effect->creates)
        is_converted |= creation->op->is_final;
    return is_converted && (traits & TRAIT(RETYPED)) && !(traits & TRAIT(DECLARATION));
}

void casts_add(Prediction *prediction) {
    const OpInfo *cast = effects_op(OP_CAST);
    VEC_EACH(rewrite, &prediction->rewrites) {
        const Share needed =
            changes_types(rewrite) ? unconverted_beside(prediction, &rewrite->entry) : SHARE_NEVER;
        if (needed == SHARE_NEVER)
            continue;
        Entry source = rewrite->entry;
        const bool is_sure = needed == SHARE_ALWAYS && rewrite->effect->stays == SHARE_NEVER &&
                             !(source.group.kind.traits & TRAIT(UNUSED));
        source.group.kind.traits = 0;
        source.parent = NULL;
        if (source.op->is_function)
            source.function = effects_op("llvm.func");
        prediction_create(prediction, &source, (Creation){.op = cast, .is_sure = is_sure});
    }
    prediction_compact(prediction);
}
