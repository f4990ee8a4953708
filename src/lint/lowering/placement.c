#include "lint/lowering/placement.h"

#include <limits.h>

static int conflicts_at_stage(const Pipeline *pipeline, int stage, size_t at, int ignored) {
    int conflicts = 0;
    for (size_t i = 0; i < pipeline->steps.count; i++) {
        const Stages other = order_stages(pipeline->steps.items[i].name);
        if ((int)i != ignored && other.first >= 0)
            conflicts += i < at ? other.first > stage : other.last < stage;
    }
    return conflicts;
}

int placement_conflicts(const Pipeline *pipeline, const char *pass, size_t at, int ignored) {
    const Stages stages = order_stages(pass);
    if (stages.first < 0)
        return 0;
    const int early = conflicts_at_stage(pipeline, stages.first, at, ignored);
    const int late = stages.last == stages.first
                         ? early
                         : conflicts_at_stage(pipeline, stages.last, at, ignored);
    return early < late ? early : late;
}

Placement placement_find(const Pipeline *pipeline, const char *pass, size_t low, size_t high,
                         int ignored) {
    Placement best = {low, low, INT_MAX};
    for (size_t at = low; at <= high; at++) {
        const int conflicts = placement_conflicts(pipeline, pass, at, ignored);
        if (conflicts < best.conflicts)
            best = (Placement){at, at, conflicts};
        else if (conflicts == best.conflicts)
            best.last = at;
    }
    return best;
}
