// What can be said of a pipeline that has no module.
//
// Specimens stand in for the input, one more at a time, and blame reads their predicted traces.
// Each cure is kept, so a slip that several specimens show is reported once. A spec that declares a
// dialect has promised to lower its ordinary ops, and a fault with those is an error. Otherwise the
// pipeline's own passes tell which ops are expected, and a fault is a warning: it fails on those
// ops, or the pass is there for nothing. With a special specimen, it is only a note.
#include "base/embedded.h"
#include "catalog/effects.h"
#include "lint/lowering/blame_report.h"
#include "lint/lowering/foresight.h"
#include "lint/lowering/specimens.h"
#include "lint/passes/pipeline_rules.h"

typedef struct {
    const Lint *lint;
    const Pipeline *pipeline; // with the cures so far
    Census lowered;           // the specimens that it lowers
} Survey;

static bool is_declared(const Lint *lint, const Specimen *specimen) {
    VEC_EACH(dialect, &specimen->dialects)
        if (!texts_contain(&lint->pair->dialects, *dialect))
            return false;
    return true;
}

// A pass that converts many dialects is no sign that the input has any one of them.
static bool is_there_for(const Step *step, const Specimen *specimen) {
    const Yaml *general = yaml_get(embedded_yaml("rules/passes/effects.yaml"), "general-passes");
    const Step anywhere = {step->name, step->options, step->option_count, .depth = 0};
    return step->span.source && !step->is_opaque && !yaml_any_matches(general, step->name) &&
           effects_of(step) && step_lowers(&anywhere, specimen->kind);
}

// Whether an earlier pass may make work for this one, which is then reason enough for it.
static bool is_fed(const Pipeline *pipeline, const Step *step) {
    for (const Step *earlier = pipeline->steps.items; earlier < step; earlier++) {
        PassEffects *effects = effects_of(earlier);
        if (!effects)
            return true;
        VEC_EACH(made, effects_products(effects))
            if (step_lowers(step, &(OpKind){.name = made->op->name, .traits = made->traits}))
                return true;
    }
    return false;
}

static bool is_expected(const Lint *lint, const Specimen *specimen) {
    const bool has_kernel = texts_contain(&specimen->dialects, "gpu");
    if ((lint->pair->dialects.count && !is_declared(lint, specimen)) ||
        (has_kernel && lint->target == TARGET_CPU))
        return false;
    VEC_EACH(step, &lint->pipeline->steps)
        if (is_there_for(step, specimen) && (specimen->is_special || !is_fed(lint->pipeline, step)))
            return true;
    return has_kernel && !specimen->is_special;
}

static bool lowers(const Lint *lint, const Specimen *specimen, const Pipeline *pipeline) {
    Arena *scratch = arena_new();
    const bool is_finished =
        trace_is_finished(trace_predict_surely(scratch, specimen->census, pipeline), lint->target);
    arena_free(scratch);
    return is_finished;
}

// Whether the pipeline fails on every specimen that the step is there for.
static bool always_leaves_ops(const Lint *lint, const Pipeline *pipeline, int at) {
    size_t expected = 0, failing = 0;
    VEC_EACH(specimen, specimens_all()) {
        if (specimen->is_special || !is_there_for(&pipeline->steps.items[at], specimen))
            continue;
        expected++;
        failing += !lowers(lint, specimen, pipeline);
    }
    return expected && failing == expected;
}

static bool is_reported(const Lint *lint, const Step *step) {
    VEC_EACH(found, lint->out)
        if ((*found)->span.source == step->span.source && (*found)->span.start == step->span.start)
            return true;
    return false;
}

// Nobody has promised that the pipeline is complete for this specimen.
static bool holds_undeclared(const Lint *lint, const Cause *cause) {
    const Cure *cure = &cause->cure;
    if (cure->kind == CURE_MOVE || cure->kind == CURE_RENEST)
        return !is_reported(lint, &cause->symptom.trace->pipeline->steps.items[cure->step]);
    const int creator = cure->group ? cure->group->origin->step : FROM_INPUT;
    if (creator == FROM_INPUT)
        return false;
    return cure->kind == CURE_REPEAT ||
           (cure->kind == CURE_INSERT &&
            always_leaves_ops(lint, cause->symptom.trace->pipeline, creator));
}

static void keep_what_holds_undeclared(const Lint *lint, Diagnosis *diagnosis) {
    size_t kept = 0;
    while (kept < diagnosis->causes.count && holds_undeclared(lint, &diagnosis->causes.items[kept]))
        kept++;
    diagnosis->causes.count = kept;
    diagnosis->is_cured = true;
}

static void examine(Survey *survey, const Specimen *specimen, bool is_promised) {
    const Lint *lint = survey->lint;
    Census *census = NEW(lint->arena, Census);
    VEC_EACH(group, &specimen->census->groups)
        VEC_PUSH(lint->arena, &census->groups, *group);
    VEC_EACH(group, &survey->lowered.groups)
        VEC_PUSH(lint->arena, &census->groups, *group);
    Diagnosis diagnosis = foresight_blame(lint, census, survey->pipeline);
    if (!is_promised)
        keep_what_holds_undeclared(lint, &diagnosis);
    const Capture *captures = CAPTURES(
        {"op", specimen->op}, {"dialects", texts_quoted(lint->arena, &specimen->dialects, "and")});
    const Severity doubtful = specimen->is_special ? SEVERITY_NOTE : SEVERITY_WARNING;
    foresight_report(lint, &diagnosis, is_promised ? SEVERITY_ERROR : doubtful,
                     is_promised ? "declared" : "expected", captures);
    if (diagnosis.causes.count)
        survey->pipeline = VEC_LAST(&diagnosis.causes).cure.pipeline;
}

static void add_specimen(Survey *survey, const Specimen *specimen, bool is_promised) {
    if (!lowers(survey->lint, specimen, survey->pipeline))
        examine(survey, specimen, is_promised);
    if (lowers(survey->lint, specimen, survey->pipeline))
        VEC_EACH(group, &specimen->census->groups)
            VEC_PUSH(survey->lint->arena, &survey->lowered.groups, *group);
}

void any_input_check(const Lint *lint) {
    if (lint->target == TARGET_NONE || lint_release(lint) != RELEASE_LINKED)
        return;
    Survey survey = {.lint = lint, .pipeline = lint->pipeline};
    VEC_EACH(specimen, specimens_all())
        if (!specimen->is_special && is_declared(lint, specimen))
            add_specimen(&survey, specimen, true);
    VEC_EACH(specimen, specimens_all())
        if ((specimen->is_special || !is_declared(lint, specimen)) && is_expected(lint, specimen))
            add_specimen(&survey, specimen, false);
}
