#include "search/build.h"

#include "catalog/chips.h"
#include "ir/schedule.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"
#include "search/blame.h"
#include "search/device.h"
#include "search/guesser.h"
#include "search/learn.h"

// Passes create ops of earlier stages now and then, so the order may have to be walked again.
enum { MOST_WALKS = 3 };

typedef struct {
    const Search *search;
    const Pipeline *given;
    int *stages;     // of each given step
    bool *is_placed; // likewise
    bool maps_loops;
    size_t walks;            // that are done
    const Trace *trace;      // of the pipeline so far
    const Pipeline *blocked; // one that ends with an essential pass, which fails there; or NULL
} Builder;

static const Pipeline *pipeline_of(const Builder *builder) { return builder->trace->pipeline; }

static const OptionInfo *chip_option(const Step *step, Target target) {
    const Yaml *roles = target_device_fact(target, "chip-roles");
    const OptionInfo *option = NULL;
    for (size_t i = 0; i < yaml_count(roles) && !option; i++)
        option = pass_option_with_role(catalog_find(step->name), yaml_at(roles, i)->text);
    return option;
}

// Sets the chip of a step that has one: that of `--chip`, or else that of the given passes. It is
// raised where the module needs a newer one.
static Step chip_fit(const Lint *lint, const Pipeline *given, Step step) {
    const OptionInfo *option = chip_option(&step, lint->target);
    const char *chip = lint->settings->chip;
    VEC_EACH(other, &given->steps) {
        const OptionInfo *theirs = chip ? NULL : chip_option(other, lint->target);
        chip = theirs ? step_option_value(lint->arena, other, theirs->name) : chip;
    }
    if (!option)
        return step;
    Pipeline *alone = pipeline_new(lint->arena, (Span){0});
    VEC_PUSH(lint->arena, &alone->steps,
             chip ? step_with_option(lint->arena, step, option->name, chip) : step);
    const ChipSettings settings = chips_in_pipeline(lint->arena, alone);
    if (!settings.count)
        return alone->steps.items[0];
    const Chip usable = chip_made_consistent(settings.items[0].chip);
    alone->steps.items[0] =
        step_with_chip(lint->arena, alone->steps.items[0], settings.items, &usable);
    return pipeline_rules_mend(lint, alone)->steps.items[0];
}

// A pass with no usual place follows the one before it. A second copy of a pass takes its last
// place.
static int *stages_of(Arena *arena, const Pipeline *given) {
    int *stages = NEW_ARRAY(arena, int, given->steps.count);
    for (size_t i = 0; i < given->steps.count; i++) {
        const char *name = given->steps.items[i].name;
        const Stages usual = order_stages(name);
        if (usual.first < 0)
            stages[i] = i ? stages[i - 1] : 0;
        else
            stages[i] = pipeline_find(given, name, 0) == (int)i ? usual.first : usual.last;
    }
    return stages;
}

// The trace with the step at the end, with an option that it turns out to need. NULL if it fails.
static const Trace *try_step(const Builder *builder, Step step) {
    const Search *search = builder->search;
    const size_t at = pipeline_of(builder)->steps.count;
    const Trace *trace =
        search_trace(search, pipeline_insert(search->arena, pipeline_of(builder), at, step));
    if (!trace->failure.stage)
        return trace;
    Candidates candidates = {0};
    remedies_add(
        search->arena,
        &(Symptom){trace, trace->failure, .target = search->target, .release = search->release},
        &candidates);
    VEC_EACH(candidate, &candidates) {
        trace = candidate->kind == CANDIDATE_REMEDY && candidate->at == at
                    ? tracer_trace(search->tracer, candidate->pipeline)
                    : NULL;
        if (trace && !trace->failure.stage)
            return trace;
    }
    return NULL;
}

// One that fails at its own stage is tried again at each later one.
static void place_given(Builder *builder, int stage) {
    for (size_t i = 0; i < builder->given->steps.count; i++) {
        if (builder->is_placed[i] || builder->stages[i] > stage)
            continue;
        const Trace *trace = try_step(builder, builder->given->steps.items[i]);
        builder->is_placed[i] = trace != NULL;
        builder->trace = trace ? trace : builder->trace;
    }
}

static bool has_waiting(const Builder *builder, const char *name) {
    for (size_t i = 0; i < builder->given->steps.count; i++)
        if (!builder->is_placed[i] && text_equal(builder->given->steps.items[i].name, name))
            return true;
    return false;
}

static size_t count_facts(const Builder *builder, const Yaml *facts) {
    const Search *search = builder->search;
    const Texts names = yaml_texts(search->arena, facts);
    size_t count = 0;
    VEC_EACH(name, &names)
        count += **name == '@' ? module_defines(search->lint->module->op, *name + 1)
                               : map_get(&search->route, str_of(*name)) != NULL;
    return count;
}

static bool is_on_route(const Builder *builder, const OrderSlot *slot) {
    const Yaml *needs = yaml_get(slot->entry, "needs");
    return count_facts(builder, needs) == yaml_count(needs) &&
           !count_facts(builder, yaml_get(slot->entry, "unless"));
}

static bool is_wanted(const Builder *builder, const OrderSlot *slot) {
    const bool is_from_nothing = builder->given->steps.count == 0;
    const bool runs_once = slot_says(slot, "marks", "true") || slot_says(slot, "building", "only");
    const bool has_run =
        yaml_get(slot->entry, "needs")
            ? builder->walks > 0
            : runs_once && pipeline_find(pipeline_of(builder), slot->step.name, 0) >= 0;
    if (!catalog_find_in(slot->step.name, builder->search->release) || has_run ||
        !is_on_route(builder, slot) ||
        (slot_says(slot, "building", "never") && is_from_nothing &&
         catalog_find_in("convert-to-llvm", builder->search->release)) ||
        (slot_says(slot, "building", "mapping") && !builder->maps_loops) ||
        (yaml_get(slot->entry, "finishes") && has_waiting(builder, slot->step.name)))
        return false;
    VEC_EACH(group, &trace_end(builder->trace)->groups)
        if (yaml_any_matches(yaml_get(slot->entry, "after"), group->kind.name))
            return false;
    return true;
}

// The first op that is left and that the slot is there for, or NULL.
static const char *work_for(const Builder *builder, const OrderSlot *slot) {
    VEC_EACH(group, &trace_end(builder->trace)->groups)
        if (slot_lowers(slot, &group->kind, builder->search->target))
            return group->kind.name;
    return NULL;
}

// An option whose value is the name of a fact gets the value of that.
static Step route_fit(const Search *search, const OrderSlot *slot) {
    Step step = slot->step;
    for (const Option *option = slot->step.options;
         option < slot->step.options + slot->step.option_count; option++) {
        const char *value = option->value ? map_get(&search->route, str_of(option->value)) : NULL;
        step = value ? step_with_option(search->arena, step, option->key, value) : step;
    }
    return step;
}

// A step with a reason is not tried without. Where the code is large, that would take longer than
// all the rest.
static const char *reason_for(const Builder *builder, const OrderSlot *slot, const char *op) {
    const char *why = yaml_get_text(slot->entry, "why");
    return why || !map_get(&builder->search->route, str_of("large"))
               ? why
               : text_format(builder->search->arena, "it is there for `%s`", op);
}

static void add_if_wanted(Builder *builder, const OrderSlot *slot) {
    const char *op = work_for(builder, slot);
    if (!op || !is_wanted(builder, slot))
        return;
    const Search *search = builder->search;
    Step step = chip_fit(search->lint, pipeline_of(builder),
                         order_fit(search->arena, builder->given, route_fit(search, slot)));
    step.reason = reason_for(builder, slot, op);
    if (!device_fit(search->arena, trace_end(builder->trace), builder->given, &step))
        return;
    const Trace *trace = try_step(builder, step);
    if (slot_says(slot, "essential", "true"))
        builder->blocked = trace ? NULL
                                 : pipeline_insert(search->arena, pipeline_of(builder),
                                                   builder->trace->completed, step);
    if (trace &&
        (slot_says(slot, "marks", "true") || trace_step_changes(trace, trace->completed - 1)))
        builder->trace = trace;
}

static void add_stage(Builder *builder, const OrderSlots *slots, int stage) {
    VEC_EACH(slot, slots)
        if (slot->stage == stage)
            add_if_wanted(builder, slot);
}

static void walk(Builder *builder, int last_stage) {
    for (int stage = 0; stage <= last_stage; stage++) {
        place_given(builder, stage);
        add_stage(builder, order_needing_slots(), stage);
        add_stage(builder, order_slots(), stage);
    }
    place_given(builder, last_stage);
    builder->walks++;
}

bool build_maps_loops(const Lint *lint) {
    return target_has_kernels(lint->target) && !census_count(lint->census, "gpu.launch*") &&
           !census_count(lint->census, "gpu.module");
}

static Builder builder_new(const Search *search, const Pipeline *given) {
    Arena *arena = search->arena;
    Pipeline *empty = pipeline_new(arena, given->span);
    empty->root = given->root;
    return (Builder){search,
                     given,
                     stages_of(arena, given),
                     NEW_ARRAY(arena, bool, given->steps.count),
                     !given->steps.count && build_maps_loops(search->lint),
                     .trace = tracer_trace(search->tracer, empty)};
}

const Pipeline *pipeline_rebuild(const Search *search, const Pipeline *given) {
    Builder builder = builder_new(search, given);
    for (size_t before = SIZE_MAX;
         builder.walks < MOST_WALKS && before != builder.trace->completed;) {
        before = builder.trace->completed;
        learn_foreign_ops(search, builder.trace);
        walk(&builder, VEC_LAST(order_slots()).stage);
        builder.maps_loops = false;
        if (trace_is_finished(builder.trace, search->target) || search_is_late(search))
            break;
    }
    return builder.blocked && !given->steps.count ? builder.blocked : pipeline_of(&builder);
}

const Pipeline *pipeline_build_before(const Search *search, const char *pass) {
    Builder builder = builder_new(search, pipeline_new(search->arena, (Span){0}));
    learn_foreign_ops(search, builder.trace);
    walk(&builder, order_stages(pass).first - 1);
    return pipeline_of(&builder);
}

const Pipeline *pipeline_build(const Lint *lint) {
    const TracerOptions options = {.jobs = lint->settings->jobs};
    const Search search =
        search_new(lint, tracer_new(lint->arena, lint->module, lint->census, options));
    search_start_clock(&search);
    const Pipeline *built = pipeline_rebuild(&search, pipeline_new(lint->arena, (Span){0}));
    const Diagnosis diagnosis = blame(&search, pipeline_rules_mend(lint, built), BLAME_MOST_CAUSES);
    built = diagnosis.is_repaired ? diagnosis.rest.trace->pipeline : NULL;
    search_end(&search);
    tracer_free(search.tracer);
    return built;
}

bool build_insists_on(const Step *step) {
    if (step->reason && *step->reason)
        return true;
    VEC_EACH(slot, order_slots())
        if (text_equal(slot->step.name, step->name) && slot_says(slot, "kept", "true"))
            return true;
    return false;
}
