#include "explain/story.h"

#include "catalog/expand.h"
#include "lint/pipeline_rules.h"
#include "lint/run_findings.h"
#include "pipeline/print.h"
#include "project/policy.h"
#include "trace/stuck.h"

#include <string.h>

const Step *story_step(const Story *story, size_t step) {
    return &story->trace->pipeline->steps.items[step];
}

const char *story_name_step(const Story *story, size_t step) {
    return text_format(story->arena, "step %s, `%s`", story->labels.items[step],
                       story_step(story, step)->name);
}

const char *story_name_position(const Story *story, size_t position) {
    if (!position)
        return "input";
    Step step = *story_step(story, position - 1);
    step.option_count = 0;
    return text_format(story->arena, "%s %s", story->labels.items[position - 1],
                       step_print_nested(story->arena, &step));
}

bool story_has_errors(const Story *story) {
    return diagnostics_count(&story->report.diagnostics, SEVERITY_ERROR) > 0;
}

static bool holds(Span outer, Span inner) {
    return outer.source && outer.source == inner.source && outer.start <= inner.start &&
           inner.start < outer.end;
}

bool story_blames(const Story *story, size_t step) {
    const Step *blamed = story_step(story, step);
    VEC_EACH(item, &story->report.diagnostics)
        if ((*item)->severity == SEVERITY_ERROR &&
            (holds(blamed->extent, (*item)->span) || holds(blamed->span, (*item)->span)) &&
            (*item)->span.end <= blamed->extent.end)
            return true;
    return false;
}

const char *story_failure(const Story *story) {
    const Failure *failure = &story->trace->failure;
    return failure->message
               ? str_copy(story->arena, (Str){failure->message, strcspn(failure->message, "\n")})
               : worker_describe(story->arena, failure->end, failure->code);
}

bool story_is_in_module(const Story *story, Span span) {
    return story->module && span.source &&
           text_equal(span.source->path, story->module->span.source->path) &&
           span.start >= story->module->span.start && span.start < story->module->span.end;
}

static void run_trial(Story *story) {
    Arena *arena = story->arena, *shared = arena_new_shared();
    const Trial trial = run_trial_of(&story->lint);
    const Verdict *verdict = trial_run(shared, &trial);
    run_findings_report(&story->lint, verdict);
    VEC_PUSH(arena, &story->report.results,
             (Result){.module = story->pair.module.source->path,
                      .target = story->lint.target,
                      .pipeline = pipeline_print(arena, story->pair.pipeline),
                      .verified = verdict->level,
                      .summary = text_copy(arena, verdict->summary),
                      .output = text_copy(arena, verdict->output)});
    arena_free(shared);
}

// All that `check` finds, and where that is nothing, all that `verify` does.
static void find_faults(Story *story) {
    Diagnostics *out = &story->report.diagnostics;
    Diagnostics repeats = {.arena = story->arena};
    story->lint = lint_open(story->arena, &story->settings, &story->pair, &repeats);
    story->lint.out = out;
    lint_check(story->arena, &story->settings, &story->pair, out);
    if (story->lint.pipeline && lint_may_run(&story->lint) && !story->pair.is_partial &&
        !story_has_errors(story))
        run_trial(story);
    policy_apply(&story->report, COVERAGE_PARTIAL);
}

// The steps that can be run, with or without the registered pipelines opened up.
static Pipeline *runnable(Story *story, bool expands) {
    Arena *arena = story->arena;
    Pipeline *pipeline = pipeline_new(arena, story->lint.pipeline->span);
    pipeline->root = story->lint.pipeline->root;
    VEC_EACH(step, &story->lint.pipeline->steps) {
        if ((story->is_cut = step->is_opaque))
            break;
        const Pipeline *passes = expands && catalog_expansion_is_exact(arena, step)
                                     ? catalog_expand_step(arena, step)
                                     : NULL;
        for (size_t i = 0; i < (passes ? passes->steps.count : 1); i++)
            VEC_PUSH(arena, &pipeline->steps, passes ? passes->steps.items[i] : *step);
    }
    return pipeline;
}

// An expansion can lose an option, so it is shown only if it ends as the pipeline itself does.
static const Trace *trace_of(Story *story) {
    const Trace *written = tracer_trace(story->tracer, runnable(story, false));
    const Trace *opened = tracer_trace(story->tracer, runnable(story, true));
    const bool agree =
        written->failure.stage
            ? opened->failure.stage == written->failure.stage
            : !opened->failure.stage && trace_end(opened)->op_count == trace_end(written)->op_count;
    return agree ? opened : written;
}

static void label_steps(Story *story) {
    const size_t count = story->trace->pipeline->steps.count;
    for (size_t i = 0, part = 0; i < count; i++) {
        const int origin = story_step(story, i)->origin;
        part = i && story_step(story, i - 1)->origin == origin ? part + 1 : 1;
        const bool is_part =
            part > 1 || (i + 1 < count && story_step(story, i + 1)->origin == origin);
        VEC_PUSH(story->arena, &story->labels,
                 origin == STEP_IS_NEW ? "+"
                 : is_part             ? text_format(story->arena, "%d.%zu", origin + 1, part)
                                       : text_format(story->arena, "%d", origin + 1));
    }
}

static void take_over(Story *story, Story *earlier) {
    const Span text = story->pair.module, before = earlier->pair.module;
    if (text.source == before.source && text.start == before.start) {
        story->module = earlier->module;
        story->tracer = earlier->tracer;
    } else if (earlier->tracer) {
        tracer_free(earlier->tracer);
    }
    if (earlier->lint.module != story->module)
        lint_close(&earlier->lint);
}

Story *story_open(Arena *arena, const Settings *settings, const Pair *pair, Story *earlier) {
    Story *story = NEW(arena, Story);
    *story = (Story){arena, *pair, *settings, .report = {.diagnostics.arena = arena, .checked = 1}};
    if (earlier)
        take_over(story, earlier);
    find_faults(story);
    if (!story->module && story->lint.module) {
        story->module = story->lint.module;
        story->tracer = tracer_new(arena, story->module, story->lint.census,
                                   (TracerOptions){.jobs = settings->jobs});
    }
    if (story->module && story->lint.pipeline) {
        story->trace = trace_of(story);
        label_steps(story);
    }
    return story;
}
