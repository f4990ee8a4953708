#include "project/project_inputs.h"

#include "lint/passes/own_names.h"
#include "project/config.h"
#include "project/config_check.h"
#include "project/option_files.h"
#include "readers/built_in.h"
#include "report/identity.h"

// The modules that one default pipeline is for share it, so that `fix` repairs it for all of them.
static const Pair *read_default(Map *known, const Yaml *value, const Config *config,
                                const Source *module, Diagnostics *errors) {
    Pair *pairs = map_get(known, KEY_OF(value)); // the second has the built-in pipelines' fallbacks
    if (!pairs) {
        map_put(known, KEY_OF(value), pairs = NEW_ARRAY(known->arena, Pair, 2));
        pairs[0] =
            pipeline_named(known->arena, value->text, config->folder, value->span, false, errors);
        if (built_in_has_fallback(pairs->pipeline))
            pairs[1] = pipeline_named(known->arena, value->text, config->folder, value->span, true,
                                      errors);
    }
    return &pairs[built_in_falls_back(pairs->pipeline, module)];
}

static void apply_defaults(Map *known, const Request *request, Pair *pair, Diagnostics *errors) {
    const char *path = identity_is_file(pair->module.source) ? pair->module.source->path : ".";
    if (!config_for(path)->yaml)
        return;
    pair->skips_reference =
        text_equal(config_level(config_value(known->arena, path, "cross-check")), "off");
    if (pair->pipeline)
        return;
    if (pair->target == TARGET_UNSTATED)
        pair->target = target_named(yaml_text(config_value(known->arena, path, "target")));
    const Yaml *value = config_value(known->arena, path, "pipeline");
    if (!value)
        return;
    const Pair *named = read_default(known, value, config_for(path), pair->module.source, errors);
    pair->pipeline = named->pipeline;
    pair->home = named->home;
    pair->target = pair->target == TARGET_UNSTATED ? named->target : pair->target;
    pair->release = named->release && !request->release ? named->release : pair->release;
    pair->doubt = pair->doubt == DOUBT_NEWER && !pair->release ? DOUBT_NEWER : DOUBT_NONE;
}

static int stated_release(const char *path) {
    return config_release(config_value(arena_permanent(), path, "mlir"));
}

Inputs project_inputs(Arena *arena, const Request *request, const Policy *policy,
                      Diagnostics *errors) {
    Inputs inputs = {0};
    Request shaped = *request;
    shaped.is_excluded = config_excludes;
    shaped.release_of = stated_release;
    request_allow_paths(request);
    if (policy_open(policy, &request->paths, errors))
        inputs = inputs_read(arena, &shaped, errors);
    Map known = {.arena = arena};
    VEC_EACH(pair, &inputs.pairs)
        apply_defaults(&known, request, pair, errors);
    option_files_check(arena, &inputs.pairs, errors);
    if (!request->tool)
        own_names_admit(arena, &inputs);
    diagnostics_append(errors, config_errors(), NULL);
    return config_errors()->count ? (Inputs){0} : inputs;
}
