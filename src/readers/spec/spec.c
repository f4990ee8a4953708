// The YAML spec: all but its list of passes.
#include "readers/spec/spec.h"

#include "base/buffer.h"
#include "catalog/op_registry.h"
#include "catalog/releases.h"
#include "catalog/spelling.h"
#include "readers/files/paths.h"
#include "readers/files/walk.h"

#include <stdlib.h>

static bool has_known_version(Reading *reading, const Yaml *spec) {
    const Yaml *version = yaml_get(spec, "version");
    if (!version || text_equal(version->text, "1"))
        return true;
    if (text_equal(version->text, "")) {
        diagnostic_bad_input(reading->errors, version->span, "`version` has no value")->label =
            "expected `1`";
        return false;
    }
    const bool is_newer = version->text && strtol(version->text, NULL, 10) > 1;
    Diagnostic *error =
        diagnostic_bad_input(reading->errors, version->span,
                             is_newer ? "this spec is of version %s, which needs a newer passlint"
                                      : "`%s` is no version of the spec format",
                             version->text ? version->text : "...");
    error->label = "expected `1`";
    return false;
}

const Yaml *spec_parse(Reading *reading, const Source *source) {
    static const char *const KEYS[] = {"version",          "passes", "pipeline", "inputs",
                                       "target",           "verify", "mlir",     "dialects",
                                       "variables-at-top", NULL};
    const Yaml *spec = yaml_parse(reading->arena, source, reading->errors);
    if (spec && spec->kind != YAML_MAP) {
        const bool is_empty = spec->text && !*spec->text;
        diagnostic_bad_input(reading->errors, spec->span,
                             is_empty ? "the spec is empty" : "this is not a spec")
            ->label = "expected a map with `version: 1` and `passes:`";
        return NULL;
    }
    if (!spec || !has_known_version(reading, spec) ||
        !yaml_check_keys(spec, KEYS, "a spec", reading->errors))
        return NULL;
    if (yaml_get(spec, "passes") && yaml_get(spec, "pipeline")) {
        diagnostic_bad_input(reading->errors, yaml_get(spec, "pipeline")->span,
                             "a spec has `passes` or `pipeline`, but not both");
        return NULL;
    }
    return spec;
}

static void read_target(Draft *draft, const Yaml *node, Pair *pair) {
    if (node && !(pair->target = target_named(node->text)))
        draft_fail(draft, node->span, "unknown target")->label =
            text_format(draft->arena, "expected %s", target_choices_in_words());
}

static void read_variables_at_top(Draft *draft, const Yaml *node, Pair *pair) {
    pair->declares_at_top = text_equal(yaml_text(node), "true");
    if (node && !pair->declares_at_top && !text_equal(node->text, "false"))
        draft_fail(draft, node->span, "bad value for `variables-at-top`")->label =
            "expected `true` or `false`";
}

static void read_release(Draft *draft, const Yaml *node, Pair *pair) {
    if (!node)
        return;
    char *end = NULL;
    const long release = node->text ? strtol(node->text, &end, 10) : 0;
    if (release >= RELEASE_OLDEST && release <= RELEASE_LINKED && end && (!*end || *end == '.'))
        pair->release = (int)release;
    else
        draft_fail(draft, node->span, "unknown MLIR release")->label = text_format(
            draft->arena, "expected a number from %d to %d", RELEASE_OLDEST, RELEASE_LINKED);
}

// A scalar, or a list of them.
static bool is_names(Draft *draft, const Yaml *node, const char *key, const char *expected) {
    const Yaml *wrong =
        node && (node->kind == YAML_MAP || text_equal(node->text, "")) ? node : NULL;
    for (size_t i = 0; !wrong && i < yaml_count(node); i++)
        if (!yaml_at(node, i)->text || !*yaml_at(node, i)->text)
            wrong = yaml_at(node, i);
    if (wrong)
        draft_fail(draft, wrong->span, "bad value for `%s`", key)->label = expected;
    return node && !wrong;
}

static void read_inputs(const Reading *reading, Draft *draft, const Yaml *node, const char *folder,
                        Found *found) {
    if (!is_names(draft, node, "inputs", "expected a path or a list of paths"))
        return;
    found->modules_span = node->span;
    Map seen = {.arena = draft->arena};
    for (size_t i = 0; i < (node->text ? 1 : node->count); i++) {
        const Yaml *pattern = node->text ? node : yaml_at(node, i);
        const Texts paths = walk_glob(draft->arena, folder, pattern->text, reading->holder);
        if (!paths.count)
            draft_fail(draft, pattern->span, "no file matches `%s`", pattern->text)->label =
                "expected a path or a pattern, relative to the spec";
        VEC_EACH(path, &paths) {
            if (!map_get(&seen, str_of(*path)))
                VEC_PUSH(draft->arena, &found->modules, *path);
            map_put(&seen, str_of(*path), *path);
        }
    }
}

static const char *read_word(Draft *draft, const Yaml *map, const char *key, const char *expected) {
    const Yaml *node = yaml_get(map, key);
    if (node && (!node->text || !*node->text))
        draft_fail(draft, node->span, "bad value for `%s`", key)->label = expected;
    return yaml_text(node);
}

static GivenValues read_values(Draft *draft, const Yaml *map, const char *key, const char *folder) {
    const Yaml *node = yaml_get(map, key);
    const bool is_list = node && node->kind == YAML_LIST;
    GivenValues values = {0};
    for (size_t i = 0; node && i < (is_list ? node->count : 1); i++) {
        const Yaml *item = is_list ? yaml_at(node, i) : node;
        if (item->text && *item->text)
            VEC_PUSH(draft->arena, &values,
                     given_value(draft->arena, item->text, folder, item->span));
        else
            draft_fail(draft, item->span, "bad value for `%s`", key)->label =
                text_equal(key, "args") ? "expected a .npy file, a shape or a number"
                                        : "expected the path of a file, or a number";
    }
    return values;
}

static void read_limit(Draft *draft, const Yaml *map, const char *key, GivenLimit *limit) {
    const Yaml *node = yaml_get(map, key);
    if (node && !given_limit_parse(node->text, limit))
        draft_fail(draft, node->span, "bad value for `%s`", key)->label =
            "expected a number that is not negative";
}

static void read_verify(Draft *draft, const Yaml *node, const char *folder, Found *found) {
    static const char *const KEYS[] = {"entry", "args", "expect", "rtol", "atol", NULL};
    if (node && node->kind != YAML_MAP)
        draft_fail(draft, node->span, "bad value for `verify`")->label =
            "expected a map with `entry`, `args` or `expect`";
    draft->is_broken |= !yaml_check_keys(node, KEYS, "`verify`", draft->errors);
    found->pair.entry = read_word(draft, node, "entry", "expected the name of a function");
    GivenData *given = &found->pair.given;
    given->arguments = read_values(draft, node, "args", folder);
    given->results = read_values(draft, node, "expect", folder);
    read_limit(draft, node, "rtol", &given->relative);
    read_limit(draft, node, "atol", &given->absolute);
    const GivenValue *first = given->results.items;
    if (given->results.count == 1 && given_value_is_output(draft->arena, first, folder)) {
        found->expected = path_join(draft->arena, folder, first->text);
        found->expected_span = first->span;
        given->results.count = 0;
    }
}

// A dialect of the user's own may be declared too, so only a slip in one of MLIR's is refused.
static void read_dialects(Draft *draft, const Yaml *node, Pair *pair) {
    if (!is_names(draft, node, "dialects", "expected a list of dialects"))
        return;
    pair->dialects = yaml_texts(draft->arena, node);
    const Texts known = op_dialects(draft->arena);
    for (size_t i = 0; i < pair->dialects.count; i++) {
        const char *name = pair->dialects.items[i];
        const char *meant =
            texts_contain(&known, name) ? NULL : spelling_nearest(draft->arena, name, &known);
        if (meant)
            draft_fail(draft, (node->text ? node : yaml_at(node, i))->span, "unknown dialect")
                ->help = text_format(draft->arena, "did you mean `%s`?", meant);
    }
}

void read_spec(Reading *reading, const Source *source) {
    const Yaml *spec = spec_parse(reading, source);
    if (!spec)
        return;
    const Yaml *passes = yaml_get(spec, yaml_get(spec, "passes") ? "passes" : "pipeline");
    Draft draft = draft_new(reading->arena, reading->errors, NULL, (passes ? passes : spec)->span);
    const char *folder =
        path_is_on_disk(source->path) ? path_folder(draft.arena, source->path) : "";
    Found found = {0};
    read_target(&draft, yaml_get(spec, "target"), &found.pair);
    read_variables_at_top(&draft, yaml_get(spec, "variables-at-top"), &found.pair);
    read_release(&draft, yaml_get(spec, "mlir"), &found.pair);
    read_inputs(reading, &draft, yaml_get(spec, "inputs"), folder, &found);
    read_verify(&draft, yaml_get(spec, "verify"), folder, &found);
    read_dialects(&draft, yaml_get(spec, "dialects"), &found.pair);
    spec_draft(reading, &draft, spec, &(Inclusion){NULL, source, &(Included){0}});
    const size_t before = reading->founds.count;
    reading_add(reading, &draft, found);
    if (reading->founds.count > before &&
        reading_needs_fallback(reading, VEC_LAST(&reading->founds).pair.pipeline, &found.modules)) {
        reading->founds.count = before;
        reading->falls_back = true;
        read_spec(reading, source);
    }
}
