// The groups that a pass creates, with the traits and the place that they take from their source.
// Like ones are merged, or a prediction would double with each pass.
#include "trace/prediction.h"

static bool is_alike(const Entry *left, const Entry *right) {
    const OpKind *a = &left->group.kind, *b = &right->group.kind;
    return left->op == right->op && a->traits == b->traits && a->place == b->place &&
           a->is_in_launch == b->is_in_launch && left->function == right->function &&
           (left->parent == right->parent || left->op->is_final);
}

// A tensor argument's unknown layout becomes strides.
static Traits traits_of_created(const Entry *source, Creation creation) {
    const Traits old = source->group.kind.traits;
    const Traits kept = creation.op == source->op ? TRAIT(COMPUTED_MAP) : 0;
    const Traits handed = creation.op->is_final ? 0 : CURATED_TRAITS | TRAIT(UNUSED) | kept;
    const Traits traits =
        (creation.traits & ~TRAIT(IN_KERNEL)) | (old & (creation.inherited | handed));
    const bool is_strided = (traits & TRAIT(DYNAMIC_LAYOUT)) && !(traits & TRAIT(TENSOR));
    return traits | (is_strided ? TRAIT(STRIDED) : 0) |
           (source->op->is_loop && creation.op->is_branch ? TRAIT(LOOP) : 0);
}

static Entry created_from(const Entry *source, Creation creation) {
    Entry entry = *source;
    OpKind *kind = &entry.group.kind;
    entry.op = creation.op;
    entry.group.is_unsure |= !creation.is_sure;
    kind->name = creation.op->name;
    kind->traits = traits_of_created(source, creation);
    if (creation.traits & TRAIT(IN_KERNEL)) {
        kind->place = PLACE_KERNEL;
        entry.function = effects_op("gpu.func");
        entry.parent = NULL;
    }
    const bool is_symbol = creation.op->is_function || text_ends_with(kind->name, ".global") ||
                           text_equal(kind->name, "gpu.module");
    if (is_symbol) {
        kind->place = is_in_gpu_module(kind) ? PLACE_KERNEL : PLACE_HOST;
        kind->is_in_launch = false;
        entry.function = entry.parent = NULL;
    }
    kind->function = entry.function ? entry.function->name : NULL;
    return entry;
}

void prediction_create(Prediction *prediction, const Entry *source, Creation creation) {
    creation.is_sure &=
        !effects_may_omit(prediction->effects, source->op, source->group.kind.traits, creation.op);
    Entry entry = created_from(source, creation);
    Entry *twin = NULL;
    VEC_EACH(known, &prediction->created)
        if (known->op == entry.op && is_alike(known, &entry))
            twin = known;
    prediction->has_changed = true;
    if (twin && (entry.group.is_unsure || !twin->group.is_unsure)) {
        twin->group.count += entry.group.is_unsure == twin->group.is_unsure ? entry.group.count : 0;
        return;
    }
    if (entry.op != source->op) {
        const Origin origin = {entry.op->name, prediction->index, source->group.origin};
        entry.group.origin = arena_copy(prediction->arena, &origin, 1, sizeof origin);
    }
    if (twin)
        *twin = entry;
    else
        VEC_PUSH(prediction->arena, &prediction->created, entry);
}

void prediction_compact(Prediction *prediction) {
    Entries *entries = &prediction->entries;
    size_t kept = 0;
    VEC_EACH(entry, entries)
        if (entry->group.count)
            entries->items[kept++] = *entry;
    prediction->has_changed |= kept != entries->count;
    entries->count = kept;
    VEC_EACH(entry, &prediction->created)
        VEC_PUSH(prediction->arena, entries, *entry);
    prediction->created.count = 0;
}

void prediction_create_all(Prediction *prediction, const Entry *source, const Effect *effect) {
    VEC_EACH(creation, &effect->creates) {
        Entry placed = *source;
        placed.parent = regions_parent_of(source, effect, creation->op);
        prediction_create(prediction, &placed, *creation);
    }
}
