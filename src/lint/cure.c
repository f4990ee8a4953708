// The guesses follow the stuck ops: for each, the pass that made it, the passes that convert it,
// and why those did not. Any pass that stands against the usual order is a weaker suspect.
#include "lint/cure.h"

#include "catalog/catalog.h"
#include "catalog/effects.h"
#include "ir/op.h"
#include "lint/placement.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"

#include <string.h>

enum {
    MOST_ROOTS = 4,
    DIRECT = 100,
    INDIRECT = 70,
    PLAUSIBLE = 40,
    REMOTE = 10,
    LAST_RESORT = -10
};

typedef struct {
    Arena *arena;
    const Symptom *symptom;
    const Trace *trace;
    const Pipeline *pipeline;
    size_t deadline; // the step that fails, or the number of steps
    Cures cures;
} Guesser;

static const Step *step_at(const Guesser *guesser, size_t index) {
    return &guesser->pipeline->steps.items[index];
}

static void add(Guesser *guesser, Cure cure, const OpGroup *group, int likelihood) {
    cure.group = group;
    cure.likelihood = likelihood;
    VEC_PUSH(guesser->arena, &guesser->cures, cure);
}

Cure cure_move(Arena *arena, const Pipeline *pipeline, size_t from, size_t before) {
    const size_t at = before > from ? before - 1 : before;
    Pipeline *moved = pipeline_move(arena, pipeline, from, at);
    moved->steps.items[at].reason = "";
    return (Cure){.kind = CURE_MOVE, .pipeline = moved, .step = from, .at = at};
}

Cure cure_removal(Arena *arena, const Pipeline *pipeline, size_t index) {
    return (Cure){CURE_REMOVE, pipeline_remove(arena, pipeline, index, NULL), .step = index,
                  .at = index};
}

static void add_move(Guesser *guesser, size_t from, size_t before, const OpGroup *group,
                     int likelihood) {
    if (before != from && before != from + 1)
        add(guesser, cure_move(guesser->arena, guesser->pipeline, from, before), group, likelihood);
}

// A move is likelier the more conflicts with the usual order it ends.
static Placement add_moves(Guesser *guesser, size_t from, size_t low, size_t high,
                           const OpGroup *group, int likelihood) {
    const char *name = step_at(guesser, from)->name;
    const Placement place = placement_find(guesser->pipeline, name, low, high, (int)from);
    if (low > high)
        return place;
    const int gain =
        placement_conflicts(guesser->pipeline, name, from, (int)from) - place.conflicts;
    likelihood += 3 * (gain > 8 ? 8 : gain < -8 ? -8 : gain);
    const bool is_earlier = place.first <= from;
    add_move(guesser, from, place.first, group, likelihood - (is_earlier ? 0 : 6));
    add_move(guesser, from, place.last, group, likelihood - (is_earlier ? 6 : 0));
    add_move(guesser, from, is_earlier ? high : low, group, likelihood - 35);
    add_move(guesser, from, is_earlier ? low : high, group, likelihood - 40);
    return place;
}

static void add_insertions(Guesser *guesser, Step step, size_t low, CureKind kind, size_t copied,
                           const OpGroup *group, int likelihood) {
    const size_t high = guesser->deadline;
    const Placement place = placement_find(guesser->pipeline, step.name, low, high, -1);
    const size_t places[] = {place.first, place.last, low, high};
    static const int PENALTIES[] = {0, 8, 30, 35};
    step.origin = STEP_IS_NEW;
    step.span = step.extent = (Span){0};
    for (size_t i = 0; i < COUNT_OF(places) && low <= high; i++) {
        const Pipeline *edited =
            pipeline_insert(guesser->arena, guesser->pipeline, places[i], step);
        add(guesser,
            (Cure){.kind = kind,
                   .pipeline = edited,
                   .step = kind == CURE_REPEAT ? copied : places[i],
                   .at = places[i]},
            group, likelihood - PENALTIES[i]);
    }
}

static void add_change(Guesser *guesser, CureKind kind, size_t index, Step step,
                       const OpGroup *group, int likelihood) {
    const Pipeline *edited =
        pipeline_replace(guesser->arena, guesser->pipeline, index, &step, 1, NULL);
    add(guesser, (Cure){.kind = kind, .pipeline = edited, .step = index, .at = index}, group,
        likelihood);
}

static void add_removal(Guesser *guesser, size_t index, int likelihood) {
    add(guesser, cure_removal(guesser->arena, guesser->pipeline, index), NULL, likelihood);
}

static void add_hoist(Guesser *guesser, size_t index, const OpGroup *group, int likelihood) {
    const Step *step = step_at(guesser, index);
    const PassInfo *pass = catalog_find(step->name);
    if (step->depth && pass && pass_runs_on(pass, "builtin.module", guesser->symptom->release))
        add_change(guesser, CURE_RENEST, index, step_nested(guesser->arena, *step, 0, NULL), group,
                   likelihood);
}

static bool removes(const Guesser *guesser, size_t index, const OpGroup *group) {
    return pass_removes(step_at(guesser, index)->name, &group->kind, guesser->symptom->target);
}

// The last step that made any op that this one should have converted.
static int last_creator(const Guesser *guesser, size_t converter) {
    int last = FROM_INPUT;
    VEC_EACH(group, &trace_end(guesser->trace)->groups)
        if (group->origin->step > last && trace_is_leftover(group, guesser->symptom->target) &&
            removes(guesser, converter, group))
            last = group->origin->step;
    return last;
}

// The converter ran before the ops were there.
static void guess_order(Guesser *guesser, size_t converter, const OpGroup *group, int likelihood) {
    const size_t low = (size_t)(last_creator(guesser, converter) + 1);
    const size_t before = guesser->cures.count;
    add_moves(guesser, converter, low, guesser->deadline, group, likelihood);
    if (before < guesser->cures.count && trace_step_changes(guesser->trace, converter))
        add_insertions(guesser, *step_at(guesser, converter), low, CURE_REPEAT, converter, group,
                       guesser->cures.items[before].likelihood - 7);
    for (const Origin *origin = group->origin; origin && origin->step > (int)converter;
         origin = origin->from)
        add_moves(guesser, (size_t)origin->step, 0, converter, group,
                  likelihood - (origin == group->origin ? 0 : 4));
}

// The step after which the function that holds the ops stopped being what a nest looks for.
static int function_converter(const Guesser *guesser, const char *anchor) {
    for (size_t i = 0; i < guesser->trace->completed; i++)
        if (census_count(guesser->trace->censuses[i + 1], anchor) <
            census_count(guesser->trace->censuses[i], anchor))
            return (int)i;
    return -1;
}

// The converter's nest hid the ops from it.
static void guess_nesting(Guesser *guesser, size_t converter, const OpGroup *group,
                          int likelihood) {
    const Step *step = step_at(guesser, converter);
    const int conflicts =
        placement_conflicts(guesser->pipeline, step->name, converter, (int)converter);
    const int hider = function_converter(guesser, step_anchor(step));
    const bool is_hidden_late = hider >= 0 && hider < (int)converter;
    add_hoist(guesser, converter, group, likelihood + (is_hidden_late && conflicts > 1 ? -30 : 30));
    if (!is_hidden_late)
        return;
    add_moves(guesser, converter, 0, (size_t)hider, group, likelihood);
    add_moves(guesser, (size_t)hider, converter + 1, guesser->pipeline->steps.count, group,
              likelihood);
}

// The converter saw the ops, so something else was not ready, or an option held it back.
static void guess_passed_over(Guesser *guesser, size_t converter, const OpGroup *group,
                              int likelihood) {
    const Step *step = step_at(guesser, converter);
    add_moves(guesser, converter, converter + 2, guesser->deadline, group, likelihood - 30);
    for (size_t i = 0; i < step->option_count; i++)
        add_change(guesser, CURE_OPTION, converter,
                   step_without_option(guesser->arena, *step, step->options[i].key), group,
                   likelihood - 24);
    VEC_EACH(slot, order_slots()) {
        if (!step->option_count || !slot->step.option_count ||
            !text_equal(slot->step.name, step->name) ||
            !slot_removes(slot, &group->kind, guesser->symptom->target))
            continue;
        Step usual = *step;
        usual.options = slot->step.options;
        usual.option_count = slot->step.option_count;
        add_change(guesser, CURE_OPTION, converter,
                   order_fit(guesser->arena, guesser->pipeline, usual), group, likelihood - 40);
    }
}

// Gives whether the pipeline has a pass for these ops at all.
static bool guess_converters(Guesser *guesser, const OpGroup *group, int likelihood) {
    bool has_converter = false;
    for (size_t i = guesser->pipeline->steps.count; i-- > 0;) {
        if (!removes(guesser, i, group))
            continue;
        const int weight = has_converter ? likelihood - 15 : likelihood;
        if (i > guesser->deadline)
            add_moves(guesser, i, (size_t)(group->origin->step + 1), guesser->deadline, group,
                      weight);
        else if ((int)i < group->origin->step)
            guess_order(guesser, i, group, weight);
        else if (i == guesser->deadline)
            continue;
        else if (!step_reaches(step_at(guesser, i), &group->kind))
            guess_nesting(guesser, i, group, weight);
        else
            guess_passed_over(guesser, i, group, weight);
        has_converter = true;
    }
    return has_converter;
}

static bool has_step(const Guesser *guesser, const Step *wanted, const OpKind *kind) {
    VEC_EACH(step, &guesser->pipeline->steps)
        if (text_equal(step->name, wanted->name) &&
            (step_reaches(step, kind) || step_anchor(wanted)))
            return true;
    return false;
}

static void guess_for_group(Guesser *guesser, const OpGroup *group, int likelihood) {
    int weight = guess_converters(guesser, group, likelihood) ? likelihood - 25 : likelihood + 5;
    VEC_EACH(slot, order_slots()) {
        if (!slot_removes(slot, &group->kind, guesser->symptom->target) ||
            !catalog_find_in(slot->step.name, guesser->symptom->release))
            continue;
        const bool is_new = !has_step(guesser, &slot->step, &group->kind);
        const int pipeline_index = pipeline_find(guesser->pipeline, slot->step.name, 0);
        if (is_new || (pipeline_index >= 0 && pipeline_index < (int)guesser->deadline))
            add_insertions(guesser, order_fit(guesser->arena, guesser->pipeline, slot->step),
                           (size_t)(group->origin->step + 1), is_new ? CURE_INSERT : CURE_REPEAT,
                           (size_t)pipeline_index, group, is_new ? weight : weight - 45);
        weight -= is_new ? 22 : 0;
    }
}

// The usual order has no pass for these ops. The pass that made them may head for another target,
// or the measurements may know of one that lowers them.
static void guess_for_foreign(Guesser *guesser, const OpGroup *group, int likelihood) {
    const int creator = group->origin->step;
    if (creator >= 0 && order_stages(step_at(guesser, (size_t)creator)->name).first < 0)
        add_removal(guesser, (size_t)creator, DIRECT + 20);
    if (likelihood < DIRECT)
        return;
    const Steps lowering = effects_lowering(guesser->arena, group->kind.name, &group->kind.traits);
    VEC_EACH(step, &lowering) {
        const PassInfo *pass = catalog_find_in(step->name, guesser->symptom->release);
        if (!pass || pipeline_find(guesser->pipeline, step->name, 0) >= 0)
            continue;
        const bool is_nested = pass->anchor && !text_equal(pass->anchor, "builtin.module");
        add_insertions(guesser,
                       step_nested(guesser->arena, *step, 0, is_nested ? pass->anchor : NULL),
                       (size_t)(creator + 1), CURE_INSERT, 0, group, PLAUSIBLE);
    }
}

// How likely it is that these ops are what the failing step stumbled over.
static int relevance(const Guesser *guesser, const Stuck *stuck) {
    const Failure *failure = &guesser->trace->failure;
    if (!failure->stage)
        return DIRECT;
    const OpGroup *group = stuck->group;
    const char *failing = step_at(guesser, guesser->deadline)->name;
    if (order_finishes(failing, PLACE_KERNEL))
        return group->kind.place == PLACE_KERNEL ? DIRECT : 0;
    if (failure->message && strstr(failure->message, group->kind.name))
        return DIRECT;
    return stuck->slot && stuck->slot->stage < order_stages(failing).last ? INDIRECT : REMOTE;
}

// One group stands for all that have its first converter and its place.
static void guess_for_stuck(Guesser *guesser) {
    const StuckOps stuck = trace_stuck(guesser->arena, guesser->trace, guesser->symptom->target);
    static const int LEVELS[] = {DIRECT, INDIRECT, REMOTE};
    if (stuck.count && !stuck.items[0].slot)
        guess_for_foreign(guesser, stuck.items[0].group, relevance(guesser, stuck.items));
    VEC(const Stuck *) roots = {0};
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        VEC_EACH(entry, &stuck) {
            bool is_new = entry->slot && roots.count < MOST_ROOTS &&
                          relevance(guesser, entry) == LEVELS[level];
            VEC_EACH(root, &roots)
                is_new &= (*root)->slot != entry->slot ||
                          (*root)->group->kind.place != entry->group->kind.place;
            if (!is_new)
                continue;
            const bool is_symptom = roots.count && text_equal(entry->group->kind.name, OP_CAST);
            guess_for_group(guesser, entry->group,
                            LEVELS[level] - (is_symptom ? 70 : 18 * (int)roots.count));
            VEC_PUSH(guesser->arena, &roots, entry);
        }
    }
}

static void guess_options(Guesser *guesser, size_t index, bool switches_on) {
    Arena *arena = guesser->arena;
    const Step *step = step_at(guesser, index);
    const PassInfo *pass = catalog_find(step->name);
    for (size_t i = 0; i < step->option_count; i++) {
        const OptionInfo *option = pass_option(pass, step->options[i].key);
        if (!option || !text_equal(option->role, "binary-format"))
            add_change(guesser, CURE_OPTION, index,
                       step_without_option(arena, *step, step->options[i].key), NULL,
                       switches_on ? REMOTE : 0);
    }
    if (pass && switches_on)
        VEC_EACH(option, &pass->options)
            if (option->type == OPTION_BOOL &&
                releases_have(option->releases, guesser->symptom->release) &&
                text_starts_with(option->name, "allow-") && !step_option(step, option->name))
                add_change(guesser, CURE_OPTION, index,
                           step_with_option(arena, *step, option->name, NULL), NULL, LAST_RESORT);
}

static void guess_for_failure(Guesser *guesser) {
    const size_t failing = guesser->deadline, count = guesser->pipeline->steps.count;
    const Stages stages = order_stages(step_at(guesser, failing)->name);
    add_moves(guesser, failing, failing + 2, count, NULL, INDIRECT + 10);
    if (failing > 0)
        add_moves(guesser, failing, 0, failing - 1, NULL, INDIRECT + 10);
    for (size_t i = 0; i < failing; i++)
        if (stages.first >= 0 && order_stages(step_at(guesser, i)->name).first > stages.first &&
            trace_step_changes(guesser->trace, i))
            add_moves(guesser, i, failing + 1, count, NULL, INDIRECT + 10);
    add_hoist(guesser, failing, NULL, DIRECT + 15);
    const int first = pipeline_find(guesser->pipeline, step_at(guesser, failing)->name, 0);
    const bool is_second_run = first < (int)failing &&
                               trace_step_changes(guesser->trace, (size_t)first) &&
                               !order_converts(step_at(guesser, failing)->name);
    add_removal(guesser, failing, is_second_run ? DIRECT + 30 : LAST_RESORT + 1);
}

static void guess_for_any_step(Guesser *guesser, size_t index) {
    const Pipeline *pipeline = guesser->pipeline;
    const char *name = step_at(guesser, index)->name;
    const Placement best = placement_find(pipeline, name, 0, pipeline->steps.count, (int)index);
    const bool has_run = index < guesser->trace->completed;
    const bool is_idle = has_run && !trace_step_changes(guesser->trace, index);
    if (best.conflicts < placement_conflicts(pipeline, name, index, (int)index))
        add_moves(guesser, index, 0, pipeline->steps.count, NULL, PLAUSIBLE);
    add_hoist(guesser, index, NULL, is_idle ? PLAUSIBLE - 10 : 0);
    guess_options(guesser, index, index == guesser->deadline);
    if (has_run && !is_idle)
        add_removal(guesser, index, 2 * LAST_RESORT);
}

// Sorts by likelihood, keeping the order of equals, and drops guesses that give the same pipeline.
static Cures settle(Arena *arena, const Cures *cures) {
    for (size_t i = 1; i < cures->count; i++) {
        const Cure cure = cures->items[i];
        size_t at = i;
        for (; at > 0 && cures->items[at - 1].likelihood < cure.likelihood; at--)
            cures->items[at] = cures->items[at - 1];
        cures->items[at] = cure;
    }
    Map seen = {.arena = arena};
    Cures settled = {0};
    VEC_EACH(cure, cures) {
        const Str text = str_of(pipeline_print(arena, cure->pipeline));
        if (!map_get(&seen, text))
            VEC_PUSH(arena, &settled, *cure);
        map_put(&seen, text, cure);
    }
    return settled;
}

Cures cures_guess(Arena *arena, const Symptom *symptom) {
    enum { MOST_SUSPECTS = 100 };
    const Trace *trace = symptom->trace;
    Guesser guesser = {arena, symptom, trace, trace->pipeline, trace->completed, {0}};
    cures_add_remedies(arena, symptom, &guesser.cures);
    if (symptom->finding)
        return guesser.cures;
    guess_for_stuck(&guesser);
    if (trace->failure.stage)
        guess_for_failure(&guesser);
    for (size_t i = 0; i < trace->pipeline->steps.count && i < MOST_SUSPECTS; i++)
        guess_for_any_step(&guesser, i);
    return settle(arena, &guesser.cures);
}
