// Cures that rules/passes/remedies.yaml knows for particular symptoms.
#include "base/embedded.h"
#include "base/regex.h"
#include "catalog/catalog.h"
#include "lint/lowering/cure.h"
#include "lint/lowering/placement.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"

#define REMEDIES "rules/passes/remedies.yaml"

// A pattern for an error message says more than the name of an op that is left.
enum { FOR_ERROR = 125, FOR_OPS = 85, FOR_ODD_OPS = 45 };

static const OpGroup *find_left(const Symptom *symptom, const Yaml *remedy) {
    VEC_EACH(group, &trace_end(symptom->trace)->groups)
        if (yaml_any_matches(yaml_get(remedy, "left"), group->kind.name) &&
            kind_has_traits(&group->kind, yaml_get(remedy, "with")) &&
            (!yaml_get(remedy, "passed-over") ||
             trace_passed_over(symptom->trace, group, symptom->target) >= 0))
            return group;
    return NULL;
}

static bool fits(const Symptom *symptom, const Yaml *remedy) {
    const Yaml *targets = yaml_get(remedy, "targets");
    const char *error = yaml_get_text(remedy, "error");
    if (targets && !yaml_any_matches(targets, target_name(symptom->target)))
        return false;
    if (symptom->finding)
        return text_equal(yaml_get_text(remedy, "finding"), symptom->finding);
    if (error)
        return symptom->failure.message && regex_test(error, symptom->failure.message);
    return find_left(symptom, remedy) != NULL;
}

static bool set_options(Arena *arena, Step *step, const char *text) {
    Step wanted = {0};
    step_parse_options(arena, &wanted, (Excerpt){.text = str_of(text)});
    bool is_changed = false;
    for (const Option *option = wanted.options; option < wanted.options + wanted.option_count;
         option++) {
        if (option->value ? text_equal(step_option_value(arena, step, option->key), option->value)
                          : catalog_option_is_on(arena, step, option->key))
            continue;
        *step = step_with_option(arena, *step, option->key, option->value);
        is_changed = true;
    }
    return is_changed;
}

static void add_changes(Arena *arena, const Pipeline *pipeline, Cure cure, Cures *cures) {
    const char *why = yaml_get_text(cure.remedy, "why"),
               *options = yaml_get_text(cure.remedy, "set");
    for (size_t i = 0; i < pipeline->steps.count; i++) {
        Step step = pipeline->steps.items[i];
        if (!yaml_any_matches(yaml_get(cure.remedy, "pass"), step.name) ||
            (options && !set_options(arena, &step, options)))
            continue;
        const Pipeline *others =
            options ? NULL : pipeline_from_text(arena, yaml_get_text(cure.remedy, "replace"));
        cure.pipeline = pipeline_replace(arena, pipeline, i, others ? others->steps.items : &step,
                                         others ? others->steps.count : 1, why);
        cure.step = cure.at = i;
        VEC_PUSH(arena, cures, cure);
    }
}

static void add_after(Arena *arena, const Symptom *symptom, Cure cure, Cures *cures) {
    const int anchor =
        pipeline_find(symptom->trace->pipeline, yaml_get_text(cure.remedy, "after"), 0);
    if (anchor < 0 || (size_t)anchor >= symptom->trace->completed)
        return;
    const Pipeline *added = pipeline_from_text(arena, yaml_get_text(cure.remedy, "insert"));
    cure.pipeline = symptom->trace->pipeline;
    cure.step = (size_t)anchor + 1;
    for (size_t i = 0; i < added->steps.count; i++) {
        Step step = added->steps.items[i];
        step.reason = yaml_get_text(cure.remedy, "why");
        cure.at = cure.step + i;
        cure.pipeline = pipeline_insert(arena, cure.pipeline, cure.at, step);
    }
    cure.first = cure.at > cure.step ? &cure.pipeline->steps.items[cure.step] : NULL;
    VEC_PUSH(arena, cures, cure);
}

// A pass that the pipeline already has is in the wrong place, which other guesses cover.
static void add_insertions(Arena *arena, const Symptom *symptom, Cure cure, Cures *cures) {
    const Pipeline *pipeline = symptom->trace->pipeline;
    Step step = pipeline_from_text(arena, yaml_get_text(cure.remedy, "insert"))->steps.items[0];
    step.reason = yaml_get_text(cure.remedy, "why");
    const int present = pipeline_find(pipeline, step.name, 0);
    const Placement place =
        placement_find(pipeline, step.name, 0, symptom->trace->completed, present);
    const size_t places[] = {place.last, place.first, symptom->trace->completed};
    for (size_t i = 0; i < COUNT_OF(places) && catalog_find_in(step.name, symptom->release); i++) {
        Cure next = cure;
        if (present >= 0 && !symptom->finding) {
            next = cure_move(arena, pipeline, (size_t)present, places[i]);
        } else {
            next.pipeline = pipeline_insert(arena, pipeline, places[i], step);
            next.step = next.at = places[i];
        }
        next.likelihood = cure.likelihood - (10 * (int)i);
        VEC_PUSH(arena, cures, next);
    }
}

static int likelihood_of(const Yaml *remedy) {
    if (yaml_get(remedy, "passed-over"))
        return FOR_ODD_OPS;
    return yaml_get(remedy, "left") ? FOR_OPS : FOR_ERROR;
}

void cures_add_remedies(Arena *arena, const Symptom *symptom, Cures *cures) {
    const Yaml *remedies = embedded_yaml(REMEDIES);
    for (size_t i = 0; i < yaml_count(remedies); i++) {
        const Yaml *remedy = yaml_at(remedies, i);
        if (yaml_get(remedy, "advice") || !fits(symptom, remedy))
            continue;
        const Cure cure = {.kind = CURE_REMEDY,
                           .group = find_left(symptom, remedy),
                           .remedy = remedy,
                           .likelihood = likelihood_of(remedy)};
        if (yaml_get(remedy, "after"))
            add_after(arena, symptom, cure, cures);
        else if (yaml_get(remedy, "insert"))
            add_insertions(arena, symptom, cure, cures);
        else
            add_changes(arena, symptom->trace->pipeline, cure, cures);
    }
}

const char *remedy_advice(const Symptom *symptom) {
    const Yaml *remedies = embedded_yaml(REMEDIES);
    for (size_t i = 0; i < yaml_count(remedies); i++)
        if (yaml_get(yaml_at(remedies, i), "advice") && fits(symptom, yaml_at(remedies, i)))
            return yaml_get_text(yaml_at(remedies, i), "advice");
    return NULL;
}

bool remedy_blames_module(const Symptom *symptom) {
    const Yaml *remedies = embedded_yaml(REMEDIES);
    for (size_t i = 0; i < yaml_count(remedies); i++) {
        const Yaml *written = yaml_get(yaml_at(remedies, i), "written");
        if (!written || !fits(symptom, yaml_at(remedies, i)))
            continue;
        VEC_EACH(group, &trace_end(symptom->trace)->groups)
            if (group->origin->step == FROM_INPUT && yaml_any_matches(written, group->kind.name))
                return true;
    }
    return false;
}
