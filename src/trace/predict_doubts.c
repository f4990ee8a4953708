// What a prediction cannot be sure of, although the catalog has a rule for it.
//
// The code that sparsification makes depends on formats, on loop orders and on what was fused. The
// probes hold few of those, so only the ops that all such code has are taken to be made.
#include "trace/prediction.h"

void doubts_add(Prediction *prediction, const char *ops) {
    VEC_EACH(entry, &prediction->entries)
        entry->group.is_unsure |=
            prediction_reaches(prediction, entry) && text_matches(ops, entry->op->name);
    prediction->has_changed = true;
}

void doubts_follow_traits(Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries) {
        Traits *traits = &entry->group.kind.traits;
        if (!prediction_reaches(prediction, entry))
            continue;
        const Traits cleared = *traits & TRAIT(TENSOR) ? prediction->effects->cleared : 0;
        prediction->has_changed |= (*traits & (prediction->effects->erasable | cleared)) != 0;
        entry->group.is_unsure |= (*traits & prediction->effects->erasable) != 0;
        *traits &= ~cleared;
    }
}

bool doubts_has_sparse(const Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries)
        if (entry->group.kind.traits & TRAIT(SPARSE))
            return true;
    return false;
}

bool doubts_is_sparsified(const Entry *entry) {
    return (entry->group.kind.traits & (TRAIT(TENSOR) | TRAIT(SPARSE))) ||
           text_starts_with(entry->op->name, "sparse_tensor.") ||
           text_starts_with(entry->op->name, "tensor.");
}

Effect *doubts_about(Arena *arena, const Effect *effect) {
    Effect *doubted = NEW(arena, Effect);
    doubted->stays = SHARE_SOMETIMES;
    doubted->fails = effect && effect->fails ? SHARE_SOMETIMES : SHARE_NEVER;
    for (size_t i = 0; effect && i < effect->creates.count; i++) {
        VEC_PUSH(arena, &doubted->creates, effect->creates.items[i]);
        VEC_LAST(&doubted->creates).is_sure = false;
    }
    return doubted;
}

const Effect *doubts_sparsified(Arena *arena, const Effect *effect) {
    Effect *doubted = doubts_about(arena, effect);
    if (effect && !effect->stays)
        doubted->stays = SHARE_NEVER;
    for (size_t i = 0; effect && i < effect->creates.count; i++) {
        const Creation *made = &effect->creates.items[i];
        doubted->creates.items[i].is_sure = made->is_sure && made->op->is_sparse_staple;
    }
    return doubted;
}
