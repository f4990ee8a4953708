// Most faults are one slip, which blame cures at once. For the rest there are two ways, and the
// smaller result wins: go on blaming, or sort the passes into their usual order, which nearly
// always works, and then take back all that was not needed.
#include "repair/search.h"

#include "base/clock.h"
#include "lint/lowering/blame_report.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/diff.h"
#include "pipeline/edit.h"
#include "repair/build.h"
#include "repair/take_back.h"

typedef struct {
    Judge *judge;
    Arena *arena;
    const Pipeline *start;
    const Pipeline *best; // NULL until there is a repair
    Diagnosis nearest;    // until then, what came closest
} Search;

// The search counts origins in the pipeline that it starts from, which rules may have mended.
static const Pipeline *as_start(Arena *arena, const Pipeline *pipeline) {
    Pipeline *start = pipeline_new(arena, pipeline->span);
    start->root = pipeline->root;
    VEC_EACH(step, &pipeline->steps) {
        pipeline_append(arena, start, *step);
        VEC_LAST(&start->steps).reason = NULL;
    }
    return start;
}

static const Pipeline *with_old_origins(Arena *arena, const Pipeline *old, const Pipeline *found) {
    Pipeline *result = pipeline_copy(arena, found);
    VEC_EACH(step, &result->steps) {
        const Step *source = step->origin >= 0 ? &old->steps.items[step->origin] : NULL;
        if (source && (source->reason || (step->reason && !*step->reason)))
            step->reason = source->reason;
        step->origin = source ? source->origin : STEP_IS_NEW;
    }
    VEC_EACH(removal, &result->removals)
        if (old->steps.items && removal->origin >= 0) // not a step that the search had added
            removal->origin = old->steps.items[removal->origin].origin;
    VEC_EACH(removal, &old->removals)
        VEC_PUSH(arena, &result->removals, *removal);
    return result;
}

// A pass that was added where the user's own was dropped is that one, moved or changed.
static const Pipeline *with_kept_steps(const Search *search, const Pipeline *found) {
    Pipeline *result = pipeline_copy(search->arena, found);
    bool *is_taken = NEW_ARRAY(search->arena, bool, search->start->steps.count);
    VEC_EACH(step, &result->steps)
        if (step->origin >= 0)
            is_taken[step->origin] = true;
    VEC_EACH(step, &result->steps) {
        VEC_EACH(own, &search->start->steps) {
            if (step->origin >= 0 || is_taken[own->origin] || !text_equal(own->name, step->name))
                continue;
            is_taken[own->origin] = true;
            step->origin = own->origin;
            step->span = own->span;
            step->extent = own->extent;
        }
    }
    return result;
}

static size_t distance_of(const Search *search, const Pipeline *pipeline) {
    return pipeline_distance(search->arena, search->start, pipeline);
}

// Taking back on traces alone is cheap, and nearly always right.
static const Pipeline *shrink(const Search *search, const Pipeline *repaired) {
    const Inquiry *strict = &search->judge->inquiry;
    Inquiry lenient = *strict;
    lenient.object = NULL;
    if (distance_of(search, repaired) > 2) {
        const Pipeline *shrunk = take_back(&lenient, search->start, repaired);
        const Symptom symptom = inquiry_examine(strict, shrunk);
        if (symptom_is_clear(&symptom))
            return shrunk;
    }
    return take_back(strict, search->start, repaired);
}

static bool is_better(const Search *search, const Pipeline *pipeline) {
    const Level level = judge_verdict(search->judge, pipeline)->level;
    const Level best = judge_verdict(search->judge, search->best)->level;
    return level != best ? level > best
                         : distance_of(search, pipeline) <= distance_of(search, search->best);
}

// A pipeline gets further without a conversion that fails, but it is no nearer to working.
static bool is_nearer(const Search *search, const Symptom *symptom) {
    if (!search->nearest.rest.trace)
        return true;
    VEC_EACH(step, &search->start->steps)
        if (order_converts(step->name) &&
            pipeline_find(symptom->trace->pipeline, step->name, 0) < 0)
            return false;
    return symptom_distance(symptom) < symptom_distance(&search->nearest.rest);
}

static void consider(Search *search, const Pipeline *from, size_t most_causes) {
    const Diagnosis diagnosis = blame(&search->judge->inquiry, from, most_causes);
    if (!diagnosis.is_cured) {
        if (is_nearer(search, &diagnosis.rest))
            search->nearest = diagnosis;
        return;
    }
    const Pipeline *repaired =
        shrink(search, with_kept_steps(search, diagnosis.rest.trace->pipeline));
    if (!search->best || is_better(search, repaired))
        search->best = repaired;
}

static void consider_rebuilding(Search *search, const Pipeline *given) {
    const Lint *lint = &search->judge->lint;
    const Pipeline *rebuilt = pipeline_rebuild(lint, &search->judge->inquiry, given);
    consider(search, pipeline_rules_mend(lint, rebuilt), BLAME_MOST_CAUSES);
}

static void run(Search *search) {
    if (search->start->steps.count)
        consider(search, search->start, 1);
    if (search->best)
        return;
    consider_rebuilding(search, search->start);
    if (!search->start->steps.count)
        return;
    if (!search->best || distance_of(search, search->best) > 2)
        consider(search, search->start, BLAME_MOST_CAUSES);
    if (!search->best)
        consider_rebuilding(search, pipeline_new(search->arena, search->start->span));
}

static Search search_begin(Judge *judge, const Pipeline *pipeline) {
    Arena *arena = judge->lint.arena;
    judge->progress.started = clock_seconds();
    tracer_set_deadline(judge->inquiry.tracer,
                        judge->progress.started + judge->lint.settings->timeout);
    return (Search){judge, arena, .start = as_start(arena, pipeline)};
}

// Each edit must cure some. The judge goes on objecting to pipelines that undo them.
const Pipeline *search_remedy(Judge *judge, const Pipeline *pipeline) {
    for (size_t left = judge_overflows(judge, pipeline); left;) {
        Search search = search_begin(judge, pipeline);
        judge->most_overflows = left - 1;
        consider(&search, search.start, 1);
        if (search.best)
            pipeline = with_old_origins(search.arena, pipeline, search.best);
        judge->most_overflows = judge_overflows(judge, pipeline);
        left = search.best ? judge->most_overflows : 0;
    }
    return pipeline;
}

// A partial result keeps only the added passes without which ops of another kind are left.
static Symptom without_idle_additions(const Search *search, Symptom nearest) {
    const Inquiry *inquiry = &search->judge->inquiry;
    if (nearest.failure.stage || nearest.finding)
        return nearest;
    for (size_t i = nearest.trace->pipeline->steps.count;
         i-- > 0 && !tracer_is_late(inquiry->tracer);) {
        if (nearest.trace->pipeline->steps.items[i].origin >= 0)
            continue;
        const Symptom without = inquiry_examine(
            inquiry, pipeline_remove(search->arena, nearest.trace->pipeline, i, NULL));
        if (symptom_distance(&without) < symptom_distance(&nearest) + 1)
            nearest = without;
    }
    return nearest;
}

Outcome search_repair(Judge *judge, const Pipeline *pipeline, Diagnostics *out) {
    Arena *arena = judge->lint.arena;
    Search search = search_begin(judge, pipeline);
    run(&search);
    const Pipeline *found = search.best;
    if (!found) {
        Lint lint = judge->lint;
        lint.out = out;
        const Symptom nearest = without_idle_additions(&search, search.nearest.rest);
        found = nearest.trace->pipeline;
        report_uncured(&lint, &nearest);
        if (out->count && tracer_is_late(judge->inquiry.tracer))
            VEC_PUSH(out->arena, &VEC_LAST(out)->notes,
                     "the search ran out of time; `--timeout` gives it more");
    }
    return (Outcome){with_old_origins(arena, pipeline, found), search.best != NULL};
}
