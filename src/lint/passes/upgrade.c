#include "lint/passes/upgrade.h"

#include "base/regex.h"
#include "catalog/history.h"
#include "catalog/option_value.h"
#include "catalog/spelling.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"
#include "readers/shell/flags.h"

static const Yaml *doubt_facts(const char *key) { return yaml_get(catalog_history("doubt"), key); }

static bool is_certain(const Lint *lint, const Diagnostic *diagnostic) {
    if (yaml_any_matches(doubt_facts("certain-messages"), diagnostic->message))
        return true;
    return text_equal(diagnostic->rule, RULE_BAD_INPUT) ||
           (lint->pair->doubt == DOUBT_NEWER &&
            yaml_any_matches(doubt_facts("certain-if-newer"), diagnostic->rule));
}

bool upgrade_soften(const Lint *lint, size_t first) {
    bool has_softened = false;
    for (size_t i = first; lint->pair->doubt && i < lint->out->count; i++) {
        Diagnostic *diagnostic = lint->out->items[i];
        if (diagnostic->severity != SEVERITY_ERROR || is_certain(lint, diagnostic))
            continue;
        diagnostic->severity = SEVERITY_WARNING;
        diagnostic->fix.count = 0;
        const char *note =
            yaml_text(doubt_facts(lint->pair->doubt == DOUBT_NEWER ? "newer" : "unknown"));
        VEC_PUSH(
            lint->arena, &diagnostic->notes,
            rule_expand(lint->arena, note,
                        CAPTURES({"release", text_format(lint->arena, "%d", RELEASE_LINKED)})));
        has_softened = true;
    }
    return has_softened;
}

// What the rules say of one step, as if the pair were written for that release.
static Diagnostics judge_step(const Lint *lint, const Step *step, int release) {
    Diagnostics found = {.arena = lint->arena};
    Pair pair = *lint->pair;
    pair.release = release;
    Pipeline *alone = pipeline_new(lint->arena, lint->pipeline->span);
    alone->root = lint->pipeline->root;
    VEC_PUSH(lint->arena, &alone->steps, *step);
    Lint quiet = *lint;
    quiet.pair = &pair;
    quiet.pipeline = alone;
    quiet.out = &found;
    quiet.first_fault = 0;
    pair.is_test = true; // a doubled root cannot be told from one step
    pass_steps_check(&quiet);
    return found;
}

static bool is_flag(const Lint *lint, const Step *step) {
    const Layout *layout = lint->pair->home ? lint->pair->home->layout : NULL;
    return layout && (size_t)step->origin < layout->leaves.count &&
           layout->leaves.items[step->origin]->parent->syntax == &FLAGS_SYNTAX;
}

// Each release nests a flag by what the pass runs on there.
static bool holds_in_older(const Lint *lint, const Step *written) {
    for (int release = RELEASE_LINKED - 1; release >= RELEASE_OLDEST; release--) {
        const Step step =
            is_flag(lint, written)
                ? step_nested(lint->arena, *written, 0, implicit_anchor(written->name, release))
                : *written;
        const Diagnostics found = judge_step(lint, &step, release);
        if (!diagnostics_count(&found, SEVERITY_ERROR))
            return true;
    }
    return false;
}

// An option or a value that no known release has, and that is no slip.
static bool may_be_new(Arena *arena, const PassInfo *pass, const Step *step, const char *key) {
    const OptionInfo *option = pass_option(pass, key);
    const char *value = step_option_value(arena, step, key);
    if (option)
        return option->type == OPTION_ENUM &&
               !option_accepts(arena, option, value, RELEASE_LINKED) &&
               !history_of_option(pass->name, key) &&
               !option_meant_value(arena, option, value, RELEASE_LINKED);
    Texts keys = {0};
    VEC_EACH(known, &pass->options)
        VEC_PUSH(arena, &keys, known->name);
    const char *meant = spelling_nearest(arena, key, &keys);
    return regex_test("\\A[\\w-]+\\z", key) && !history_of_option(pass->name, key) &&
           (!meant || text_distance(key, meant) > 2);
}

static bool may_hold_in_newer(const Lint *lint, const Step *step) {
    const PassInfo *pass = lint_pass(lint, step);
    for (size_t i = 0; pass && i < step->option_count; i++)
        if (may_be_new(lint->arena, pass, step, step->options[i].key))
            return true;
    return false;
}

void upgrade_check_steps(Lint *lint) {
    for (size_t at = 0; lint->pair->doubt && lint_goes_on(lint, at); at++) {
        Step step = *lint_step(lint, at);
        if (step.is_opaque ? !step.known || step.known->declared_at : !catalog_find(step.name))
            continue;
        const Diagnostics found = judge_step(lint, &step, RELEASE_LINKED);
        if (!diagnostics_count(&found, SEVERITY_ERROR) ||
            !(may_hold_in_newer(lint, &step) ||
              (lint->pair->doubt == DOUBT_UNKNOWN && holds_in_older(lint, &step))))
            continue;
        const size_t first = lint->out->count;
        diagnostics_append(lint->out, &found, NULL);
        upgrade_soften(lint, first);
        step.is_opaque = true;
        step.known = NULL;
        lint_mend(lint, at, step, step.reason);
    }
}
