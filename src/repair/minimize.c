#include "repair/minimize.h"

#include "lint/lowering/redundant.h"
#include "pipeline/edit.h"

// Even an idle pass can matter, by loading a dialect that a later one relies on.
static bool is_as_good(Judge *const *judges, size_t count, const Pipeline *shorter,
                       const Pipeline *pipeline) {
    for (size_t i = 0; i < count; i++)
        if (judge_verdict(judges[i], shorter)->level < judge_verdict(judges[i], pipeline)->level)
            return false;
    return true;
}

static const Pipeline *without(Arena *arena, const Pipeline *pipeline, size_t at) {
    return pipeline_remove(arena, pipeline, at, "it does nothing for these inputs");
}

const Pipeline *pipeline_minimize(Judge *const *judges, size_t count, const Pipeline *pipeline) {
    if (!judges[0])
        return pipeline;
    Arena *arena = judges[0]->lint.arena;
    bool *is_busy = NEW_ARRAY(arena, bool, pipeline->steps.count);
    for (size_t i = 0; i < count; i++)
        if (!judges[i] || !redundant_mark_busy(&judges[i]->lint, pipeline, is_busy))
            return pipeline;
    const Pipeline *shortest = pipeline;
    for (size_t i = pipeline->steps.count; i-- > 0;)
        shortest = is_busy[i] ? shortest : without(arena, shortest, i);
    if (is_as_good(judges, count, shortest, pipeline))
        return shortest;
    for (size_t i = pipeline->steps.count; i-- > 0;)
        if (!is_busy[i] && is_as_good(judges, count, without(arena, pipeline, i), pipeline))
            pipeline = without(arena, pipeline, i);
    return pipeline;
}
