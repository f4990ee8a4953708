// target-too-old: a PTX version that lacks the chip, and ops that the chip or the version lacks.
//
// LLVM aborts on most of these with "Cannot select". The table may be ahead of what a module really
// needs, as when an op is optimised away, so where passes may run a trial has the last word.
#include "base/regex.h"
#include "catalog/chips.h"
#include "ir/op.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"
#include "trace/predict.h"

#include <mlir-c/BuiltinAttributes.h>
#include <string.h>

#define RULE "target-too-old"

// What the kernels of a module ask of one chip.
typedef struct {
    const Lint *lint;
    Chip given;
    Chip wanted;
    const char *op_prefix; // only such ops count
    const char *op;        // the last op that raised `wanted`, or NULL
    Span span;
    const Yaml *need;
    bool is_inline; // all that raised it become inline PTX
} Demand;

static bool chips_equal(const Chip *left, const Chip *right) {
    return text_equal(left->name, right->name) && chip_ptx(left) == chip_ptx(right);
}

static bool is_in_kernel(MlirOperation op) {
    for (; !mlirOperationIsNull(op); op = mlirOperationGetParentOperation(op))
        if (op_is(op, "gpu.module") || op_is(op, "gpu.launch"))
            return true;
    return false;
}

static bool applies(const Demand *demand, const Yaml *need, MlirOperation op) {
    const char *pattern = yaml_get_text(need, "text");
    return yaml_any_matches(yaml_get(need, "ops"), op_name(op)) && is_in_kernel(op) &&
           (!pattern || regex_test(pattern, op_print(demand->lint->arena, op)));
}

static void add_op(MlirOperation op, void *data) {
    Demand *demand = data;
    const Yaml *needs = chip_needs(demand->given.target);
    for (size_t i = 0; text_starts_with(op_name(op), demand->op_prefix) && i < yaml_count(needs);
         i++) {
        const Yaml *need = yaml_at(needs, i);
        const Chip raised = chip_meeting(demand->wanted, need);
        if (chips_equal(&raised, &demand->wanted) || !applies(demand, need, op))
            continue;
        demand->is_inline = yaml_get_flag(need, "inline") && (!demand->op || demand->is_inline);
        demand->wanted = raised;
        demand->op = op_name(op);
        demand->span = module_span_of(demand->lint->module, op);
        demand->need = need;
    }
}

// The census tells cheaply whether the walk can find anything.
static bool has_demanding_op(const Lint *lint, Chip chip) {
    const Yaml *needs = chip_needs(chip.target);
    for (size_t i = 0; lint->census && i < yaml_count(needs); i++) {
        const Chip raised = chip_meeting(chip, yaml_at(needs, i));
        if (chips_equal(&raised, &chip))
            continue;
        VEC_EACH(group, &lint->census->groups)
            if (group->kind.place == PLACE_KERNEL &&
                yaml_any_matches(yaml_get(yaml_at(needs, i), "ops"), group->kind.name))
                return true;
    }
    return false;
}

static Demand demand_of(const Lint *lint, Chip chip, MlirOperation root, const char *op_prefix) {
    Demand demand = {lint, chip, chip_made_consistent(chip), .op_prefix = op_prefix};
    if (has_demanding_op(lint, demand.wanted))
        op_walk(root, add_op, &demand);
    return demand;
}

static const char *ptx_text(Arena *arena, int ptx) {
    return text_format(arena, "PTX %d.%d", ptx / 10, ptx % 10);
}

// What of `chip` differs from `other`: "sm_80", "PTX 7.0", or both.
static const char *describe(Arena *arena, const Chip *chip, const Chip *other) {
    if (text_equal(chip->name, other->name))
        return ptx_text(arena, chip_ptx(chip));
    if (chip_ptx(chip) == chip_ptx(other))
        return chip->name;
    return text_format(arena, "%s with %s", chip->name, ptx_text(arena, chip_ptx(chip)));
}

// Whether the pipeline is seen to fail, or with --static sure to.
static bool fails(const Lint *lint, const Demand *demand) {
    return lint->ask->can_run(lint) ? !lint->ask->gets_through(lint, lint->pipeline, STAGE_CODEGEN)
                                    : !demand->is_inline;
}

static Diagnostic *report(const Demand *demand, Span span, bool is_error) {
    const Lint *lint = demand->lint;
    const Chip *given = &demand->given;
    const char *variant = demand->op ? "op" : "pair";
    Diagnostic *diagnostic =
        rule_report(lint->out, RULE, variant, span,
                    CAPTURES({"op", demand->op}, {"chip", given->name},
                             {"given", describe(lint->arena, given, &demand->wanted)},
                             {"wanted", describe(lint->arena, &demand->wanted, given)}));
    if (demand->op)
        rule_relate(lint->out, diagnostic, "op-here", demand->span, CAPTURES({"op", demand->op}));
    if (!is_error) {
        diagnostic->severity = SEVERITY_WARNING;
        rule_relate(lint->out, diagnostic, demand->is_inline ? "inline" : "unnoticed", (Span){0},
                    NULL);
    }
    return diagnostic;
}

// The option that is at fault, or the pass where that is a default.
static Span span_of_setting(const Step *step, const ChipSetting *setting, const Chip *wanted) {
    const bool is_chip = !text_equal(wanted->name, setting->chip.name);
    const Option *option = step_option(step, is_chip ? setting->chip_key : setting->features_key);
    return option && option->span.source ? option->span : step->span;
}

static bool makes_kernels(const Lint *lint) {
    const Trace *trace = trace_predict_surely(lint->arena, lint->census, lint->pipeline);
    return census_count(trace_end(trace), "gpu.*") > 0;
}

// An attached chip matters only once a kernel is serialised for it.
static bool is_used(const Lint *lint, const ChipSetting *setting) {
    if (lint->census && !lint_may_have_op(lint, "gpu.") && !makes_kernels(lint))
        return false;
    for (size_t at = setting->step; at < lint->pipeline->steps.count; at++)
        if (pass_option_with_role(catalog_find(lint_step(lint, at)->name), "binary-format"))
            return true;
    return !setting->is_attached;
}

// A conversion that is not told the chip is best told the one that is attached.
static Chip starting_point(const ChipSettings *settings, const ChipSetting *setting) {
    VEC_EACH(other, settings)
        if (!setting->is_attached && other->is_attached &&
            other->chip.target == setting->chip.target)
            return other->chip;
    return setting->chip;
}

static Demand demand_of_setting(const Lint *lint, const ChipSettings *settings,
                                const ChipSetting *setting) {
    const MlirOperation root = lint->module ? lint->module->op : (MlirOperation){0};
    const bool is_conversion = !setting->is_attached;
    Demand demand = demand_of(lint, setting->chip, root, is_conversion ? "amdgpu." : "");
    if (demand.op && is_conversion)
        demand.wanted = demand_of(lint, starting_point(settings, setting), root, "").wanted;
    return demand;
}

static void check_name(Lint *lint, const ChipSetting *setting) {
    const Texts known = chips_known(lint->arena, setting->chip.target);
    const char *name = setting->chip.name;
    if (!target_device_fact(setting->chip.target, "has-ptx") || texts_contain(&known, name))
        return;
    const char *meant = text_format(lint->arena, "sm_%s", name + strcspn(name, "0123456789"));
    const Step *step = lint_step(lint, setting->step);
    const Chip nameless = {.name = ""};
    Diagnostic *diagnostic = rule_report(
        lint->out, "bad-pass-option",
        texts_contain(&known, meant) ? "misspelt-chip" : "unknown-chip",
        span_of_setting(step, setting, &nameless), CAPTURES({"chip", name}, {"meant", meant}));
    if (texts_contain(&known, meant))
        lint_mend(lint, setting->step,
                  step_with_option(lint->arena, *step, setting->chip_key, meant),
                  diagnostic->message);
}

// All the steps that name a chip for the same op are one finding.
static void check_settings(Lint *lint) {
    const ChipSettings settings = chips_in_pipeline(lint->arena, lint->pipeline);
    Diagnostic *diagnostic = NULL;
    VEC_EACH(setting, &settings) {
        const Demand demand = demand_of_setting(lint, &settings, setting);
        if (chips_equal(&demand.given, &demand.wanted) || !is_used(lint, setting))
            continue;
        const Step *step = lint_step(lint, setting->step);
        const Span span = span_of_setting(step, setting, &demand.wanted);
        const Step mended = step_with_chip(lint->arena, *step, setting, &demand.wanted);
        const Capture *captures = CAPTURES({"step", step_print(lint->arena, &mended)});
        if (diagnostic) {
            rule_relate(lint->out, diagnostic, "also", span, captures);
        } else {
            const bool is_partial =
                step_option(step, "module") != NULL && !lint->ask->can_run(lint);
            diagnostic = report(&demand, span, fails(lint, &demand) && !is_partial);
            diagnostic->help = rule_phrase(lint->arena, RULE, "write", captures);
        }
        if (diagnostic->severity == SEVERITY_ERROR)
            lint_mend(lint, setting->step, mended, diagnostic->message);
    }
}

// A `gpu.module` may carry its targets itself. Nothing in the pipeline can change those.
static void check_module_targets(MlirOperation op, void *data) {
    Lint *lint = data;
    const MlirAttribute targets =
        op_is(op, "gpu.module") ? op_attribute(op, "targets") : (MlirAttribute){0};
    for (intptr_t i = 0; targets.ptr && i < mlirArrayAttrGetNumElements(targets); i++) {
        const char *text = attribute_print(lint->arena, mlirArrayAttrGetElement(targets, i));
        ChipSetting setting = {.is_attached = true};
        if (!chip_from_attribute(lint->arena, text, &setting.chip) || !is_used(lint, &setting))
            continue;
        const Demand demand = demand_of(lint, setting.chip, op, "");
        if (chips_equal(&demand.given, &demand.wanted))
            continue;
        Diagnostic *diagnostic =
            report(&demand, module_span_of(lint->module, op), fails(lint, &demand));
        diagnostic->help = rule_phrase(lint->arena, RULE, "in-module", NULL);
        lint->has_lost_pass |= diagnostic->severity == SEVERITY_ERROR;
    }
}

void target_age_check(Lint *lint) {
    const ChipSettings settings = chips_in_pipeline(lint->arena, lint->pipeline);
    VEC_EACH(setting, &settings)
        check_name(lint, setting);
    check_settings(lint);
    if (lint->census && census_count(lint->census, "gpu.module"))
        op_walk(lint->module->op, check_module_targets, lint);
}
