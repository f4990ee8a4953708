// `left`. The catalog proposes passes, and each is run on the snapshot before it is named.
#include "explain/debugger/commands.h"

#include "catalog/catalog.h"
#include "catalog/effects.h"
#include "catalog/targets.h"
#include "explain/prose.h"
#include "explain/tally.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"
#include "trace/stuck.h"

enum { MOST_PROPOSALS_AN_OP = 3, MOST_PROPOSALS = 24, MOST_NAMES = 6 };

typedef struct {
    const OpKind *kind;
    bool has_pass;
} Leftover;

typedef struct {
    Call *call;
    const Story *story;
    const Trace *prefix;
    Target target;
    VEC(Leftover) leftovers; // each name and place once
    Steps proposals;
} Survey;

static size_t count_like(const Census *census, const OpKind *kind) {
    size_t count = 0;
    VEC_EACH(group, &census->groups)
        if (group->kind.place == kind->place && text_equal(group->kind.name, kind->name))
            count += group->count;
    return count;
}

static const char *name_of(Arena *arena, const OpKind *kind, size_t count) {
    return text_format(arena, "%s%s", kind->place == PLACE_KERNEL ? "kernel " : "",
                       tally_name(arena, kind->name, count));
}

static void propose(Survey *survey, Step step) {
    step = order_fit(survey->story->arena, survey->story->trace->pipeline, step);
    VEC_EACH(known, &survey->proposals)
        if (steps_equal(known, &step))
            return;
    if (survey->proposals.count < MOST_PROPOSALS)
        VEC_PUSH(survey->call->arena, &survey->proposals, step);
}

static void propose_for(Survey *survey, const OpKind *kind) {
    Arena *arena = survey->story->arena;
    size_t count = 0;
    VEC_EACH(slot, order_slots())
        if (slot_lowers(slot, kind, survey->target) && count++ < MOST_PROPOSALS_AN_OP)
            propose(survey, slot->step);
    const Steps measured = count ? (Steps){0} : effects_lowering(arena, kind->name, &kind->traits);
    VEC_EACH(step, &measured)
        if (catalog_is_runnable(step->name) && count++ < MOST_PROPOSALS_AN_OP)
            propose(survey, step_nested(arena, *step, 0,
                                        pass_nest(catalog_find(step->name), RELEASE_LINKED)));
}

static void add_leftover(Survey *survey, const OpKind *kind) {
    propose_for(survey, kind);
    VEC_EACH(known, &survey->leftovers)
        if (known->kind->place == kind->place && text_equal(known->kind->name, kind->name))
            return;
    VEC_PUSH(survey->call->arena, &survey->leftovers, (Leftover){.kind = kind});
}

static void print_names(Survey *survey, const char *verb, Style style, const Texts *names) {
    if (!names->count)
        return;
    page_format(survey->call->page, STYLE_PLAIN, "  %-7s", verb);
    prose_print(survey->call->page, style, prose_list(survey->call->arena, names, MOST_NAMES), 9);
}

static void print_heading(Survey *survey, const Step *step) {
    const Story *story = survey->story;
    Texts labels = {0};
    for (size_t i = 0; i < story->labels.count; i++)
        if (text_equal(story_step(story, i)->name, step->name))
            VEC_PUSH(survey->call->arena, &labels, story->labels.items[i]);
    page_add(survey->call->page, STYLE_BOLD, step_print_nested(survey->call->arena, step));
    if (labels.count)
        page_format(survey->call->page, STYLE_DIM, "  (in the pipeline at %s)",
                    prose_list(survey->call->arena, &labels, MOST_NAMES));
    buffer_add_char(&survey->call->page->buffer, '\n');
}

static void try_proposal(Survey *survey, const Step *step) {
    Arena *arena = survey->call->arena;
    const Trace *trace =
        tracer_trace(survey->story->tracer, pipeline_insert(arena, survey->prefix->pipeline,
                                                            survey->prefix->completed, *step));
    if (trace->failure.stage)
        return;
    const Census *before = trace_end(survey->prefix), *after = trace_end(trace);
    Texts lowered = {0}, made = {0};
    VEC_EACH(leftover, &survey->leftovers) {
        const size_t had = count_like(before, leftover->kind);
        const size_t has = count_like(after, leftover->kind);
        leftover->has_pass |= has < had;
        if (has < had)
            VEC_PUSH(arena, &lowered,
                     has ? text_format(arena, "%s (%zu of %zu)", name_of(arena, leftover->kind, 1),
                                       had - has, had)
                         : name_of(arena, leftover->kind, had));
    }
    VEC_EACH(group, &after->groups)
        if (trace_is_leftover(group, survey->target) && !count_like(before, &group->kind))
            texts_add_once(arena, &made, name_of(arena, &group->kind, 1));
    if (!lowered.count)
        return;
    print_heading(survey, step);
    print_names(survey, "lowers", STYLE_ADDED, &lowered);
    print_names(survey, "makes", STYLE_WARNING, &made);
}

static void print_survey(Survey *survey) {
    Call *call = survey->call;
    const char *where = story_name_position(survey->story, survey->prefix->completed);
    page_format(call->page, STYLE_PLAIN,
                survey->leftovers.count ? "What would lower the ops that are left at %s:\n"
                                        : "Nothing is left to lower at %s.\n",
                where);
    VEC_EACH(step, &survey->proposals)
        try_proposal(survey, step);
    Texts rest = {0};
    VEC_EACH(leftover, &survey->leftovers)
        if (!leftover->has_pass)
            VEC_PUSH(call->arena, &rest,
                     name_of(call->arena, leftover->kind,
                             count_like(trace_end(survey->prefix), leftover->kind)));
    if (rest.count)
        prose_print(call->page, STYLE_PLAIN,
                    text_format(call->arena, "No one pass that was tried here lowers %s.",
                                prose_list(call->arena, &rest, MOST_NAMES)),
                    0);
}

void do_left(Call *call) {
    const char *word = call_word(call);
    const Story *story = call_is_complete(call) ? call_traced(call) : NULL;
    size_t position = SIZE_MAX;
    if (!story || (word && !position_named(call, story, word, &position)))
        return;
    const Texts ops = story_op_names(story);
    const size_t end = story->trace->completed;
    Survey survey = {call, story, story_until(story, position < end ? position : end),
                     .target = story->lint.target == TARGET_NONE ? target_for_ops(&ops)
                                                                 : story->lint.target};
    const StuckOps stuck = trace_stuck(call->arena, survey.prefix, survey.target);
    VEC_EACH(entry, &stuck)
        add_leftover(&survey, &entry->group->kind);
    print_survey(&survey);
}
