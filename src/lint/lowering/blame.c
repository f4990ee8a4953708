#include "lint/lowering/blame.h"

#include "lint/lowering/forecast.h"
#include "lint/lowering/learn.h"
#include "lint/lowering/placement.h"
#include "pipeline/print.h"

// Budgets count tries, not time, so that a result does not depend on the machine.
enum {
    FIRST_TRIES = 33,
    LATER_TRIES = 9,
    UNRANKED_TRIES = 3,
    LONG_SHOTS = 4, // tries against the prediction, once something has helped
    LAST_RESORTS = 24,
    MOST_OBJECTIONS = 10,
    MOST_PREREQUISITES = 4,
};

typedef struct {
    const Inquiry *inquiry;
    const Symptom *symptom;
    Map *visited; // the pipelines on the way here, by their text
    size_t tries;
    size_t objections;
    size_t prerequisites;
    bool has_best;
    Cure best;
    Symptom after_best;
} Round;

bool symptom_is_clear(const Symptom *symptom) {
    return !symptom->failure.stage && !symptom->finding &&
           trace_is_finished(symptom->trace, symptom->target);
}

const char *symptom_describe(Arena *arena, const Symptom *symptom) {
    static const char *const LATER[] = {
        [STAGE_TRANSLATE] = "the result does not translate to LLVM IR",
        [STAGE_CODEGEN] = "the result does not compile",
        [STAGE_LINK] = "a symbol is missing when the program is loaded",
        [STAGE_RUN] = "the program fails",
        [STAGE_COMPARE] = "the program prints something else",
    };
    const char *in_trace = trace_symptom(arena, symptom->trace, symptom->target);
    if (in_trace)
        return in_trace;
    if (symptom->failure.loss)
        return symptom->failure.message;
    if (symptom->finding)
        return text_format(arena, "the result has the fault `%s`", symptom->finding);
    return LATER[symptom->failure.stage] ? LATER[symptom->failure.stage] : "the lowering fails";
}

Symptom inquiry_examine(const Inquiry *inquiry, const Pipeline *pipeline) {
    if (inquiry->tick)
        inquiry->tick(inquiry->data);
    const Trace *trace = trace_past_live_casts(
        inquiry->arena, tracer_trace(inquiry->tracer, pipeline), inquiry->target);
    Symptom symptom = {trace, trace->failure, NULL, inquiry->target, inquiry->release};
    if (inquiry->object && trace_is_finished(trace, inquiry->target)) {
        const Objection objection = inquiry->object(pipeline, inquiry->data);
        symptom.failure = objection.failure;
        symptom.finding = objection.finding;
    }
    return symptom;
}

// A fault that only shows after the passes is nearer to done than any that a trace shows.
double symptom_distance(const Symptom *symptom) {
    const double distance = trace_distance(symptom->trace, symptom->target);
    if (distance > 0 || symptom_is_clear(symptom))
        return distance;
    return symptom->failure.stage ? 1e-3 / symptom->failure.stage : 1e-5;
}

static const Step *failing_step(const Trace *trace) {
    return trace->failure.stage ? &trace->pipeline->steps.items[trace->completed] : NULL;
}

// Where the step is among those that ran, or -1.
static int find_completed(const Trace *trace, const Step *step) {
    for (size_t i = 0; i < trace->completed; i++)
        if (trace->pipeline->steps.items[i].origin == step->origin &&
            text_equal(trace->pipeline->steps.items[i].name, step->name))
            return (int)i;
    return -1;
}

static bool is_idle(const Trace *trace, const Step *step) {
    const int at = find_completed(trace, step);
    return at >= 0 && !trace_step_changes(trace, (size_t)at) && order_converts(step->name);
}

// Putting a failure off, moving a conversion to where it has nothing to do, or tidying ops that are
// not the trouble, is no help.
static bool helps(const Symptom *before, const Symptom *after) {
    const Step *failed = failing_step(before->trace), *fails = failing_step(after->trace);
    if (failed && fails && text_equal(failed->name, fails->name) &&
        failed->origin == fails->origin) {
        if (!order_finishes(failed->name, PLACE_KERNEL))
            return false;
        return trace_distance_in(after->trace, after->target, PLACE_KERNEL) <
               trace_distance_in(before->trace, before->target, PLACE_KERNEL) - 1;
    }
    if (failed && is_idle(after->trace, failed))
        return false;
    return symptom_distance(after) < symptom_distance(before) * (failed ? 1 : 0.999);
}

// Taking out a conversion that the pipeline needs only trades one fault for another.
static bool gives_up(const Symptom *before, const Cure *cure) {
    const Pipeline *pipeline = before->trace->pipeline;
    if (cure->kind != CURE_REMOVE)
        return false;
    const char *name = pipeline->steps.items[cure->step].name;
    return order_converts(name) && pipeline_find(cure->pipeline, name, 0) < 0;
}

// The step that fails, if that is the one which the cure moves. Otherwise NULL.
static const Step *moved_failure(const Symptom *before, const Cure *cure) {
    const bool moves_it = cure->kind == CURE_MOVE && cure->step == before->trace->completed;
    return moves_it ? failing_step(before->trace) : NULL;
}

// A failing pass that is sent far from its usual place may only find nothing to do there.
static bool may_only_hide(const Symptom *before, const Cure *cure) {
    const Step *failed = moved_failure(before, cure);
    if (!failed)
        return false;
    return placement_conflicts(cure->pipeline, failed->name, cure->at, (int)cure->at) >
           placement_conflicts(before->trace->pipeline, failed->name, cure->step, (int)cure->step) +
               1;
}

// Taking a pass or an option away is kept for when nothing else helps.
static bool is_better(const Round *round, const Cure *cure, const Symptom *after) {
    if (!round->has_best)
        return true;
    if (cure->likelihood <= 0 && round->best.likelihood > 0)
        return false;
    return symptom_distance(after) < symptom_distance(&round->after_best) * 0.999;
}

static bool try_cure(Round *round, const Cure *cure);

// A missing pass may fail until another missing one has run. The two count as one cure.
static bool try_prerequisites(Round *round, const Cure *cure, const Symptom *after) {
    Arena *arena = round->inquiry->arena;
    const Cures guesses = cures_guess(arena, after);
    VEC_EACH(guess, &guesses) {
        if (guess->kind != CURE_INSERT || guess->at != cure->at ||
            round->prerequisites++ >= MOST_PREREQUISITES)
            continue;
        Cure both = *cure;
        both.pipeline = guess->pipeline;
        both.first = &guess->pipeline->steps.items[both.at++];
        if (try_cure(round, &both))
            return true;
    }
    return false;
}

// Gives whether it cures.
static bool try_cure(Round *round, const Cure *cure) {
    const Inquiry *inquiry = round->inquiry;
    if (map_get(round->visited, str_of(pipeline_print(inquiry->arena, cure->pipeline))))
        return false;
    const Symptom after = inquiry_examine(inquiry, cure->pipeline);
    round->tries++;
    const bool cures = symptom_is_clear(&after);
    if (cures && may_only_hide(round->symptom, cure)) {
        const Cure removal =
            cure_removal(inquiry->arena, round->symptom->trace->pipeline, cure->step);
        if (try_cure(round, &removal))
            return true;
    }
    round->objections += !cures && trace_is_finished(after.trace, after.target);
    if (cures || (helps(round->symptom, &after) && !gives_up(round->symptom, cure) &&
                  is_better(round, cure, &after))) {
        round->has_best = true;
        round->best = *cure;
        round->after_best = after;
    }
    if (cure->kind == CURE_INSERT && !cure->first && after.trace->failure.stage &&
        after.trace->completed == cure->at && round->prerequisites < MOST_PREREQUISITES)
        return try_prerequisites(round, cure, &after);
    return cures;
}

// Once the budget is spent, only the last resorts are left, and only if nothing has helped.
static bool is_worth_trying(const Round *round, const Cure *cure, size_t budget) {
    if (tracer_is_late(round->inquiry->tracer) || round->objections >= MOST_OBJECTIONS)
        return false;
    if (cure->likelihood <= 0)
        return !round->has_best && round->tries < budget + LAST_RESORTS;
    return round->tries < budget;
}

// The first guesses are right so often that they are not worth predicting.
static void run_round(Round *round, size_t budget) {
    const Inquiry *inquiry = round->inquiry;
    Cures cures = cures_guess(inquiry->arena, round->symptom);
    size_t promising = cures.count;
    for (size_t i = 0; i < cures.count; i++) {
        if (i == UNRANKED_TRIES)
            promising = forecast_rank(inquiry, round->symptom, &cures, i);
        const Cure *cure = &cures.items[i];
        const bool is_long_shot = i >= promising + LONG_SHOTS && round->has_best;
        if (is_long_shot || !is_worth_trying(round, cure, budget))
            continue;
        if (i % 2 == 1 && i + 1 < cures.count)
            tracer_prepare(inquiry->tracer, cure->pipeline, cure[1].pipeline);
        if (try_cure(round, cure))
            return;
    }
}

// A last resort that led nowhere was no cause. Nor was the place of a failing pass that has not
// been seen to work in another.
static bool is_detour(const Cause *cause, const Symptom *end) {
    const Step *failed = moved_failure(&cause->symptom, &cause->cure);
    if (cause->cure.likelihood <= 0)
        return true;
    return failed && (find_completed(end->trace, failed) < 0 || is_idle(end->trace, failed));
}

static void forget_detours(Diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->causes.count; i++) {
        if (is_detour(&diagnosis->causes.items[i], &diagnosis->rest)) {
            diagnosis->rest = diagnosis->causes.items[i].symptom;
            diagnosis->causes.count = i;
        }
    }
}

Diagnosis blame(const Inquiry *inquiry, const Pipeline *pipeline, size_t most_causes) {
    Diagnosis diagnosis = {.rest = inquiry_examine(inquiry, pipeline)};
    Map visited = {.arena = inquiry->arena};
    while (!(diagnosis.is_cured = symptom_is_clear(&diagnosis.rest)) &&
           diagnosis.causes.count < most_causes) {
        const Pipeline *current = diagnosis.rest.trace->pipeline;
        map_put(&visited, str_of(pipeline_print(inquiry->arena, current)), current);
        learn_foreign_ops(inquiry, diagnosis.rest.trace);
        Round round = {inquiry, &diagnosis.rest, .visited = &visited};
        run_round(&round, diagnosis.causes.count ? LATER_TRIES : FIRST_TRIES);
        if (!round.has_best && learn_stubborn_ops(inquiry, diagnosis.rest.trace))
            continue;
        if (!round.has_best)
            break;
        VEC_PUSH(inquiry->arena, &diagnosis.causes, (Cause){diagnosis.rest, round.best});
        diagnosis.rest = round.after_best;
    }
    if (!diagnosis.is_cured)
        forget_detours(&diagnosis);
    return diagnosis;
}
