#include "project/project_inputs.h"

#include "project/config.h"
#include "report/identity.h"

#include <unistd.h>

// The pairs that a default pipeline gives on its own. Its modules share them.
static const Pairs *read_default(Map *known, const Yaml *value, const Config *config,
                                 Diagnostics *errors) {
    Arena *arena = known->arena;
    Pairs *pairs = map_get(known, KEY_OF(value));
    if (pairs)
        return pairs;
    const char *file = config_resolve(arena, config, value->text);
    const Request request = {.pipeline = access(file, F_OK) == 0 ? file : value->text};
    map_put(known, KEY_OF(value), pairs = NEW(arena, Pairs));
    *pairs = inputs_read(arena, &request, errors).pairs;
    return pairs;
}

static void apply_defaults(Map *known, Pair *pair, Diagnostics *errors) {
    const Source *source = pair->module.source ? pair->module.source : pair->pipeline->span.source;
    const char *path = identity_is_file(source) ? source->path : ".";
    const Config *config = config_for(path);
    if (!config->yaml || pair->pipeline)
        return;
    const Yaml *pipeline = config_value(known->arena, path, "pipeline");
    if (pair->target == TARGET_UNSTATED)
        target_parse(yaml_text(config_value(known->arena, path, "target")), &pair->target);
    const Pairs *pairs = pipeline ? read_default(known, pipeline, config, errors) : NULL;
    if (pairs && pairs->count) {
        pair->pipeline = pairs->items->pipeline;
        pair->target = pair->target == TARGET_UNSTATED ? pairs->items->target : pair->target;
    }
}

Inputs project_inputs(Arena *arena, const Request *request, const Policy *policy,
                      Diagnostics *errors) {
    Inputs inputs = {0};
    if (policy_open(policy, &request->paths, errors))
        inputs = inputs_read(arena, request, errors);
    Map known = {.arena = arena};
    VEC_EACH(pair, &inputs.pairs)
        apply_defaults(&known, pair, errors);
    diagnostics_append(errors, config_errors(), NULL);
    return config_errors()->count ? (Inputs){0} : inputs;
}
