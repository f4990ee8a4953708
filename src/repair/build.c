#include "repair/build.h"

#include "base/clock.h"
#include "catalog/catalog.h"
#include "lint/lowering/learn.h"
#include "lint/lowering/lowering.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"
#include "repair/chip.h"

// Passes create ops of earlier stages now and then, so the order may have to be walked again.
enum { MOST_WALKS = 3 };

typedef struct {
    const Lint *lint;
    const Inquiry *inquiry;
    const Pipeline *given;
    int *stages;     // of each given step
    bool *is_placed; // likewise
    bool maps_loops;
    const Trace *trace; // of the pipeline so far
} Builder;

static const Pipeline *pipeline_of(const Builder *builder) { return builder->trace->pipeline; }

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
    const Inquiry *inquiry = builder->inquiry;
    const size_t at = pipeline_of(builder)->steps.count;
    const Trace *trace = tracer_trace(
        inquiry->tracer, pipeline_insert(inquiry->arena, pipeline_of(builder), at, step));
    if (!trace->failure.stage)
        return trace;
    Cures cures = {0};
    cures_add_remedies(inquiry->arena,
                       &(Symptom){trace, trace->failure, NULL, inquiry->target, inquiry->release},
                       &cures);
    VEC_EACH(cure, &cures) {
        trace = cure->kind == CURE_REMEDY && cure->at == at
                    ? tracer_trace(inquiry->tracer, cure->pipeline)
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

static bool is_wanted(const Builder *builder, const Slot *slot) {
    const bool is_from_nothing = builder->given->steps.count == 0;
    const bool runs_once = slot_says(slot, "marks", "true") || slot_says(slot, "building", "only");
    if (!catalog_find_in(slot->step.name, builder->inquiry->release) ||
        (slot_says(slot, "building", "never") && is_from_nothing &&
         catalog_find_in("convert-to-llvm", builder->inquiry->release)) ||
        (slot_says(slot, "building", "mapping") && !builder->maps_loops) ||
        (runs_once && pipeline_find(pipeline_of(builder), slot->step.name, 0) >= 0) ||
        (yaml_get(slot->entry, "finishes") && has_waiting(builder, slot->step.name)))
        return false;
    VEC_EACH(group, &trace_end(builder->trace)->groups)
        if (yaml_any_matches(yaml_get(slot->entry, "after"), group->kind.name))
            return false;
    VEC_EACH(group, &trace_end(builder->trace)->groups)
        if (slot_lowers(slot, &group->kind, builder->inquiry->target))
            return true;
    return false;
}

static void add_if_wanted(Builder *builder, const Slot *slot) {
    if (!is_wanted(builder, slot))
        return;
    Arena *arena = builder->inquiry->arena;
    const Step step =
        chip_fit(builder->lint, pipeline_of(builder), order_fit(arena, builder->given, slot->step));
    const Trace *trace = try_step(builder, step);
    if (trace &&
        (slot_says(slot, "marks", "true") || trace_step_changes(trace, trace->completed - 1)))
        builder->trace = trace;
}

static void walk(Builder *builder) {
    int stage = -1;
    VEC_EACH(slot, order_slots()) {
        if (slot->stage != stage)
            place_given(builder, stage = slot->stage);
        add_if_wanted(builder, slot);
        if (builder->inquiry->tick)
            builder->inquiry->tick(builder->inquiry->data);
    }
    place_given(builder, stage);
}

const Pipeline *pipeline_rebuild(const Lint *lint, const Inquiry *inquiry, const Pipeline *given) {
    Arena *arena = inquiry->arena;
    Pipeline *empty = pipeline_new(arena, given->span);
    empty->root = given->root;
    const bool has_kernels =
        census_count(lint->census, "gpu.launch*") || census_count(lint->census, "gpu.module");
    Builder builder = {lint,
                       inquiry,
                       given,
                       stages_of(arena, given),
                       NEW_ARRAY(arena, bool, given->steps.count),
                       !given->steps.count && target_is_gpu(inquiry->target) && !has_kernels,
                       tracer_trace(inquiry->tracer, empty)};
    for (size_t i = 0, before = SIZE_MAX; i < MOST_WALKS && before != builder.trace->completed;
         i++) {
        before = builder.trace->completed;
        learn_foreign_ops(inquiry, builder.trace);
        walk(&builder);
        builder.maps_loops = false;
        if (trace_is_finished(builder.trace, inquiry->target) || tracer_is_late(inquiry->tracer))
            break;
    }
    return pipeline_of(&builder);
}

const Pipeline *pipeline_build(const Lint *lint) {
    const Inquiry inquiry = lowering_inquiry(lint);
    tracer_set_deadline(inquiry.tracer, clock_seconds() + lint->settings->timeout);
    const Pipeline *built = pipeline_rebuild(lint, &inquiry, pipeline_new(lint->arena, (Span){0}));
    const Diagnosis diagnosis =
        blame(&inquiry, pipeline_rules_mend(lint, built), BLAME_MOST_CAUSES);
    built = diagnosis.is_cured ? diagnosis.rest.trace->pipeline : NULL;
    tracer_free(inquiry.tracer);
    return built;
}

bool build_insists_on(const Step *step) {
    VEC_EACH(slot, order_slots())
        if (text_equal(slot->step.name, step->name) && slot_says(slot, "kept", "true"))
            return true;
    return false;
}
