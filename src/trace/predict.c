// Applies the catalog's rules to each group, pass by pass. A step that changes nothing shares the
// census before it, so a prediction stays small.
#include "catalog/catalog.h"
#include "catalog/expand.h"
#include "catalog/order.h"
#include "trace/prediction.h"
#include "trace/stuck.h"

bool is_in_gpu_module(const OpKind *kind) {
    return kind->place == PLACE_KERNEL && !kind->is_in_launch;
}

bool step_reaches(const Step *step, const OpKind *kind) {
    if (step->depth == 0)
        return true;
    const char *outer = step->anchors[0].name, *inner = step->anchors[step->depth - 1].name;
    if (step_is_under(step, "spirv.module"))
        return kind->is_in_spirv && text_equal(outer, "gpu.module") == is_in_gpu_module(kind);
    if (text_equal(outer, "any"))
        return kind->function || is_in_gpu_module(kind);
    if (!text_equal(outer, "gpu.module"))
        return step->depth == 1 && !is_in_gpu_module(kind) && text_equal(outer, kind->function);
    return is_in_gpu_module(kind) &&
           (step->depth == 1 || text_equal(inner, kind->function) || text_equal(inner, "any"));
}

bool prediction_reaches(const Prediction *prediction, const Entry *entry) {
    return step_reaches(prediction->step, &entry->group.kind);
}

bool step_lowers(const Step *step, const OpKind *kind) {
    PassEffects *effects = effects_of(step);
    const OpInfo *op = effects_op(kind->name);
    if (effects)
        return step_reaches(step, kind) && effect_lowers(effect_on(effects, op, kind->traits), op);
    Arena *scratch = arena_new();
    const Pipeline *passes = catalog_expand_step(scratch, step);
    bool lowers = false;
    if (passes)
        VEC_EACH(pass, &passes->steps)
            lowers |= step_lowers(pass, kind);
    arena_free(scratch);
    return lowers;
}

bool step_may_fold(const Step *step) {
    const PassEffects *effects = effects_of(step);
    return !effects ||
           (effects->habits & (HABIT_FOLDS | HABIT_ERASES_DEAD_OPS | HABIT_MAKES_CASTS)) ||
           effects->erasable || order_converts(step->name);
}

void prediction_fail(Prediction *prediction, const Entry *entry, bool is_sure, const char *format,
                     const char *detail) {
    Failure *failure = is_sure ? &prediction->failure : &prediction->doubt;
    if (failure->stage == STAGE_NONE)
        *failure =
            (Failure){.stage = STAGE_PASSES,
                      .step = prediction->index,
                      .message = text_format(prediction->arena, format, entry->op->name, detail),
                      .span = entry->group.span};
}

static void apply_effect(Prediction *prediction, Entry *entry, const Effect *effect) {
    if (effect->fails != SHARE_NEVER) {
        const char *why = effects_reason(prediction->effects, entry->op->name);
        const bool may_be_skipped = entry->group.kind.traits & TRAIT(UNUSED);
        prediction_fail(prediction, entry,
                        effect->fails == SHARE_ALWAYS && !entry->group.is_unsure && !may_be_skipped,
                        why ? "this `%s` %s" : "`%s` has to be gone before `%s` runs",
                        why ? why : prediction->step->name);
    }
    prediction_create_all(prediction, entry, effect);
    if (effect->stays == SHARE_ALWAYS)
        return;
    VEC_PUSH(prediction->arena, &prediction->rewrites, (PredictedRewrite){*entry, effect});
    prediction->has_changed = true;
    entry->group.is_unsure = true;
    entry->group.count = effect->stays == SHARE_NEVER ? 0 : entry->group.count;
}

// Once constants are in LLVM's types, their users see them through casts and no longer fold.
static void hide_constants(Prediction *prediction) {
    const OpInfo *constant = effects_op("arith.constant");
    bool are_hidden = false;
    VEC_EACH(rewrite, &prediction->rewrites)
        are_hidden |= rewrite->entry.op == constant && rewrite->effect->stays == SHARE_NEVER;
    if (!are_hidden || !(prediction->effects->habits & HABIT_MAKES_CASTS))
        return;
    VEC_EACH(entry, &prediction->entries) {
        Traits *traits = &entry->group.kind.traits;
        if ((*traits & TRAIT(RETYPED)) && prediction_reaches(prediction, entry))
            *traits =
                (*traits & ~TRAIT(CONSTANT)) | (*traits & TRAIT(INDEX) ? TRAIT(VARIABLE_INDEX) : 0);
    }
}

// A conversion only folds the ops that its target does not allow, which differ for each.
static bool may_pass_over(const Prediction *prediction, const PassEffects *rules,
                          const Entry *entry) {
    const unsigned habits = prediction->effects->habits;
    if (rules != prediction->effects)
        return !(habits & HABIT_ERASES_DEAD_OPS);
    if ((habits & HABIT_TAKES_FUNC) && entry->function &&
        !text_equal(entry->function->name, "func.func"))
        return true;
    return (habits & HABIT_TAKES_OUTERMOST) && entry->parent;
}

static void apply_rules(Prediction *prediction, PassEffects *rules) {
    const bool is_sparse = (rules->habits & HABIT_SPARSIFIES) && doubts_has_sparse(prediction);
    prediction->rewrites.count = 0;
    VEC_EACH(entry, &prediction->entries) {
        const Effect *effect = effect_on(rules, entry->op, entry->group.kind.traits);
        if (is_sparse && doubts_is_sparsified(entry))
            effect = doubts_sparsified(prediction->arena, effect);
        if (effect && may_pass_over(prediction, rules, entry))
            effect = doubts_about(prediction->arena, effect);
        if (!effect || !prediction_reaches(prediction, entry))
            continue;
        const Effect *added =
            rules->added ? effect_on(rules->added, entry->op, entry->group.kind.traits) : NULL;
        if (added)
            prediction_create_all(prediction, entry, added);
        apply_effect(prediction, entry, effect);
    }
    prediction_compact(prediction);
    regions_follow(prediction);
}

static void erase_dead_ops(Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries)
        if ((entry->group.kind.traits & TRAIT(UNUSED)) && prediction_reaches(prediction, entry))
            entry->group.count = 0;
    prediction_compact(prediction);
}

// No probe has this op, so nothing is known of what it becomes. Its usual converter is trusted.
static void convert_unknown_ops(Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries) {
        if (entry->op->is_known || !prediction_reaches(prediction, entry))
            continue;
        for (Target target = TARGET_CPU; target < target_end(); target++)
            if (pass_removes(prediction->step->name, &entry->group.kind, target))
                entry->group.count = 0;
    }
    prediction_compact(prediction);
}

static void predict_pass(Prediction *prediction, const Step *step) {
    prediction->step = step;
    PassEffects *effects = prediction->effects = effects_of(step);
    if (!effects) {
        doubts_add(prediction, "*");
        return;
    }
    VEC_EACH(pattern, &effects->unsure_ops)
        doubts_add(prediction, *pattern);
    if (effects->erasable | effects->cleared)
        doubts_follow_traits(prediction);
    if (effects->habits & HABIT_ERASES_DEAD_OPS)
        erase_dead_ops(prediction);
    if (effects->habits & HABIT_FOLDS)
        apply_rules(prediction, effects_of_folding());
    if (effects->habits & HABIT_ERASES_DEAD_CASTS)
        casts_erase(prediction);
    if (effects->habits & HABIT_FOLLOWS_ORDER) {
        targets_convert(prediction);
        return;
    }
    if (effects->habits & HABIT_SERIALISES)
        regions_serialise(prediction);
    if (effects->habits & HABIT_OUTLINES)
        regions_outline(prediction);
    if (prediction->has_unknown_ops)
        convert_unknown_ops(prediction);
    apply_rules(prediction, effects);
    regions_check_branches(prediction);
    hide_constants(prediction);
    if (effects->habits & HABIT_MAKES_CASTS)
        casts_add(prediction);
}

static void predict_step(Prediction *prediction, const Step *step) {
    const Pipeline *passes = effects_of(step) ? NULL : catalog_expand_step(prediction->arena, step);
    if (!passes) {
        predict_pass(prediction, step);
        return;
    }
    prediction->step = step;
    prediction->effects = NULL;
    if (!catalog_expansion_is_exact(prediction->arena, step))
        doubts_add(prediction, "*");
    VEC_EACH(pass, &passes->steps)
        predict_pass(prediction, pass);
}

static const Census *census_of(const Prediction *prediction, bool keeps_doubts) {
    Census *census = NEW(prediction->arena, Census);
    OpGroup *groups = NEW_ARRAY(prediction->arena, OpGroup, prediction->entries.count);
    census->groups.items = groups;
    VEC_EACH(entry, &prediction->entries) {
        if (entry->group.is_unsure && !keeps_doubts)
            continue;
        OpGroup *group = &groups[census->groups.count++];
        *group = entry->group;
        group->kind.function = entry->function ? entry->function->name : NULL;
        group->kind.parent = entry->parent ? entry->parent->name : NULL;
        census->op_count += group->count;
    }
    census_mark_launchers(census);
    return census;
}

// A census does not say which ops lie in an inner module, where nested passes do not reach.
static void add_input(Prediction *prediction, const Census *input) {
    bool has_inner_module = false;
    VEC_EACH(group, &input->groups)
        has_inner_module |= text_equal(group->kind.parent, "builtin.module") &&
                            !text_starts_with(group->kind.name, "transform.");
    VEC_EACH(group, &input->groups) {
        Entry entry = {*group, effects_op(group->kind.name),
                       group->kind.function ? effects_op(group->kind.function) : NULL,
                       group->kind.parent ? effects_op(group->kind.parent) : NULL};
        entry.group.is_unsure |= has_inner_module || !entry.op->is_known;
        prediction->has_unknown_ops |= !entry.op->is_known;
        VEC_PUSH(prediction->arena, &prediction->entries, entry);
    }
    prediction->has_changed = true;
}

// The first step that is nested under an op that its pass does not run on.
static Failure rejection(Arena *arena, const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->steps.count; i++) {
        const Step *step = &pipeline->steps.items[i];
        const PassInfo *pass = step->is_opaque ? NULL : catalog_find_in(step->name, RELEASE_LINKED);
        const char *anchor = step->depth ? step_anchor(step) : pipeline->root.name;
        if (pass && pass->anchor && anchor && !text_equal(anchor, "any") &&
            !text_equal(anchor, pass->anchor))
            return (Failure){.stage = STAGE_PIPELINE,
                             .step = (int)i,
                             .message =
                                 text_format(arena, "`%s` cannot run on `%s`", step->name, anchor)};
    }
    return (Failure){0};
}

static bool has_sure_leftover(const Prediction *prediction) {
    VEC_EACH(entry, &prediction->entries)
        if (!entry->group.is_unsure && trace_is_leftover(&entry->group, TARGET_CPU))
            return true;
    return false;
}

static const Trace *predict(Arena *arena, const Census *input, const Pipeline *pipeline,
                            bool keeps_doubts) {
    Prediction prediction = {arena, pipeline, .failure = rejection(arena, pipeline)};
    const Census **censuses = NEW_ARRAY(arena, const Census *, pipeline->steps.count + 1);
    Trace *trace = NEW(arena, Trace);
    *trace = (Trace){.pipeline = pipeline, .censuses = censuses, .is_predicted = true};
    censuses[0] = input;
    add_input(&prediction, input);
    for (size_t i = 0; i < pipeline->steps.count && !prediction.failure.stage; i++) {
        prediction.index = (int)i;
        predict_step(&prediction, &pipeline->steps.items[i]);
        censuses[i + 1] =
            prediction.has_changed ? census_of(&prediction, keeps_doubts) : censuses[i];
        prediction.has_changed = false;
        trace->completed += !prediction.failure.stage;
    }
    trace->failure = prediction.failure;
    // A failure that is in doubt must not hide what is surely left at the end.
    if (keeps_doubts && !trace->failure.stage && prediction.doubt.stage &&
        !has_sure_leftover(&prediction)) {
        trace->failure = prediction.doubt;
        trace->completed = (size_t)prediction.doubt.step;
        trace->is_failure_unsure = true;
    }
    return trace;
}

const Trace *trace_predict(Arena *arena, const Census *input, const Pipeline *pipeline) {
    return predict(arena, input, pipeline, true);
}

const Trace *trace_predict_surely(Arena *arena, const Census *input, const Pipeline *pipeline) {
    return predict(arena, input, pipeline, false);
}
