// Only a pass with a job in rules/passes/jobs.yaml can be idle. A conversion that finds nothing to
// convert is no fault, since one pipeline often serves many modules.
#include "trace/idle_passes.h"

#include "trace/pass_jobs.h"
#include "trace/stuck.h"

// The last step before `at` that is a key of the map, or -1.
static int find_key(const Pipeline *pipeline, size_t at, const Yaml *map) {
    for (size_t i = at; i-- > 0;)
        if (yaml_get(map, pipeline->steps.items[i].name))
            return (int)i;
    return -1;
}

static bool lacks_option(const Step *step, const Yaml *job) {
    const char *needed = yaml_get_text(job, "needs");
    return needed && !step_option(step, needed);
}

// The first on the host that a pattern, or a key of a map, names.
static const OpGroup *find_ops(const Census *census, const Yaml *patterns, const Yaml *map) {
    VEC_EACH(group, &census->groups)
        if (group->kind.place == PLACE_HOST && !group->kind.is_in_launch &&
            (yaml_any_matches(patterns, group->kind.name) || yaml_get(map, group->kind.name)))
            return group;
    return NULL;
}

// `ops` is NULL where the module has nothing that it could have been meant for.
static IdlePass why_idle(const Trace *trace, size_t at, const Yaml *job) {
    const Yaml *takes = yaml_get(job, "takes"), *skips = yaml_get(job, "skips"),
               *instead = yaml_get(job, "instead");
    const OpGroup *skipped = find_ops(trace->censuses[at], NULL, skips);
    if (skipped)
        return (IdlePass){IDLE_SKIPS_OPS, at, .ops = skipped,
                          .remedy = yaml_get_text(skips, skipped->kind.name)};
    const OpGroup *unready =
        yaml_get(job, "after") ? find_ops(trace->censuses[at], takes, NULL) : NULL;
    if (unready && !(unready->kind.traits & TRAIT(MAPPED)))
        return (IdlePass){IDLE_UNPREPARED, at, .ops = unready,
                          .remedy = yaml_get_text(job, "after")};
    if (!(skips || yaml_get_flag(job, "warns")) || pass_job_count_ops(trace->censuses[at], takes))
        return (IdlePass){0};
    const int starver = pass_job_starver(trace, at, takes),
              choice = find_key(trace->pipeline, at, instead);
    if (starver == (int)at) // it has made such ops itself
        return (IdlePass){0};
    if (starver >= 0) {
        const bool is_late = starver < (int)at;
        const Census *census = trace->censuses[starver + !is_late];
        const Yaml *rival = pass_job_of(trace->pipeline->steps.items[(size_t)starver].name);
        // Loops that another pass has made parallel, or has optimised away, are not lost.
        if (is_late && (yaml_get(rival, "skips") || yaml_get_flag(rival, "optimises")))
            return (IdlePass){0};
        return (IdlePass){is_late ? IDLE_LATE : IDLE_EARLY, at, (size_t)starver,
                          .ops = pass_job_count_ops(census, yaml_get(job, "unless"))
                                     ? NULL
                                     : find_ops(census, takes, NULL)};
    }
    if (choice >= 0)
        VEC_EACH(group, &trace->censuses[choice + 1]->groups)
            if (group->origin->step == choice && text_ends_with(group->kind.name, ".for"))
                return (IdlePass){IDLE_OTHER_CHOICE, at, (size_t)choice, group,
                                  .remedy = yaml_get_text(
                                      instead, trace->pipeline->steps.items[(size_t)choice].name)};
    return (IdlePass){0};
}

IdlePasses idle_passes_find(Arena *arena, const Trace *trace) {
    IdlePasses found = {0};
    for (size_t at = 0; at < trace->completed; at++) {
        const Step *step = &trace->pipeline->steps.items[at];
        const Yaml *job = pass_job_of(step->name);
        IdlePass idle = {0};
        if (lacks_option(step, job))
            idle = (IdlePass){IDLE_UNSET, at,
                              .ops = find_ops(trace->censuses[at], yaml_get(job, "takes"), NULL),
                              .remedy = yaml_get_text(job, "needs")};
        else if (job && !pass_job_is_done(trace, step->name, job))
            idle = why_idle(trace, at, job);
        idle.cost = yaml_get_text(job, "lost");
        idle.optimises = yaml_get_flag(job, "optimises");
        if (idle.ops)
            VEC_PUSH(arena, &found, idle);
    }
    return found;
}

// Nobody can predict what a schedule makes.
bool idle_passes_are_likely(Arena *arena, const Pipeline *pipeline, const Census *input) {
    for (size_t at = 0; at < pipeline->steps.count; at++) {
        const Step *step = &pipeline->steps.items[at];
        const Yaml *job = pass_job_of(step->name);
        if (yaml_get(job, "skips") || lacks_option(step, job) ||
            find_key(pipeline, at, yaml_get(job, "instead")) >= 0 ||
            (yaml_get_flag(job, "warns") && placement_conflicts(pipeline, step->name, at, (int)at)))
            return pipeline_find(pipeline, "transform-interpreter", 0) >= 0 ||
                   idle_passes_find(arena, trace_predict(arena, input, pipeline)).count ||
                   idle_passes_find(arena, trace_predict_surely(arena, input, pipeline)).count;
    }
    return false;
}
