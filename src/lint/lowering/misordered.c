// `misordered-conversion`. The cure says which pass is out of place; the trace says why that hurts.
#include "ir/op.h"
#include "lint/lowering/blame_report.h"
#include "pipeline/diff.h"

#define RULE "misordered-conversion"

typedef struct {
    const char *variant;
    const OpGroup *group;
    int other; // the step on the other side of the conflict, or -1
} Story;

static int last_converter(const Symptom *symptom, const OpGroup *group, size_t before) {
    const Step *steps = symptom->trace->pipeline->steps.items;
    for (size_t i = before; i-- > 0;)
        if (pass_removes(steps[i].name, &group->kind, symptom->target) &&
            step_reaches(&steps[i], &group->kind))
            return (int)i;
    return -1;
}

static bool descends_from(const Origin *origin, size_t step) {
    for (; origin; origin = origin->from)
        if (origin->step == (int)step)
            return true;
    return false;
}

static Story story_of_late(const Symptom *symptom, const Cure *cure, const OpGroup *group) {
    const Step *step = &symptom->trace->pipeline->steps.items[cure->step];
    const bool is_converter = pass_removes(step->name, &group->kind, symptom->target);
    if (is_converter && cure->step > symptom->trace->completed)
        return (Story){"needed-first", group, -1};
    if (is_converter && step->depth && !step_reaches(step, &group->kind))
        return (Story){"nest-late", group, -1};
    const int converter = last_converter(symptom, group, cure->step);
    if (!descends_from(group->origin, cure->step) || converter < (int)cure->at)
        return (Story){0};
    return (Story){group->origin->step == (int)cure->step ? "creates-late" : "leads-late", group,
                   converter};
}

static Story story_of_early(const Symptom *symptom, const Cure *cure, const OpGroup *group) {
    const Step *step = &symptom->trace->pipeline->steps.items[cure->step];
    if (group->origin->step <= (int)cure->step ||
        !pass_removes(step->name, &group->kind, symptom->target))
        return (Story){0};
    return (Story){"converts-early", group, group->origin->step};
}

static Story story_of(Arena *arena, const Symptom *symptom, const Cure *cure) {
    const bool is_late =
        cure->at < cure->step || (cure->kind == CURE_REPEAT && cure->at == cure->step);
    if (symptom->trace->failure.stage && symptom->trace->completed == cure->step &&
        !order_finishes(symptom->trace->pipeline->steps.items[cure->step].name, PLACE_KERNEL))
        return (Story){is_late ? "fails-late" : "fails-early", NULL, -1};
    Story (*tell)(const Symptom *, const Cure *, const OpGroup *) =
        is_late ? story_of_late : story_of_early;
    Story story = cure->group ? tell(symptom, cure, cure->group) : (Story){0};
    const StuckOps stuck = trace_stuck(arena, symptom->trace, symptom->target);
    for (size_t i = 0; i < stuck.count && !story.variant; i++)
        story = tell(symptom, cure, stuck.items[i].group);
    if (story.variant)
        return story;
    const bool shows_ops = !symptom->failure.stage && stuck.count;
    return (Story){is_late ? "late" : "early", shows_ops ? stuck.items[0].group : NULL, -1};
}

void report_misordered(const Lint *lint, const Cause *cause) {
    Arena *arena = lint->out->arena;
    const Symptom *symptom = &cause->symptom;
    const Cure *cure = &cause->cure;
    const Story story = story_of(arena, symptom, cure);
    const Evidence evidence = evidence_of(lint, symptom, story.group);
    const Step *steps = evidence.pipeline->steps.items, *step = &steps[cure->step];
    const Capture *captures =
        CAPTURES({"pass", step->name}, {"anchor", step_anchor(step)}, {"ops", evidence.ops},
                 {"kinds", evidence.kinds}, {"in", evidence.in},
                 {"for", *evidence.in ? " for the kernel" : ""}, {"fails", evidence.fails},
                 {"symptom", symptom_describe(arena, symptom)},
                 {"place", pipeline_place(arena, cure->pipeline, cure->at,
                                          cure->kind == CURE_MOVE ? (int)cure->step : -1)});
    Diagnostic *diagnostic = rule_report(lint->out, RULE, story.variant,
                                         evidence_step_span(&evidence, cure->step), captures);
    if (story.other >= 0 && steps[story.other].span.source)
        rule_relate(lint->out, diagnostic, story.other < (int)cure->step ? "converter" : "creator",
                    steps[story.other].span, captures);
    evidence_attach(&evidence, diagnostic, step);
    diagnostic->help =
        rule_phrase(arena, RULE, cure->kind == CURE_MOVE ? "move" : "repeat", captures);
}
