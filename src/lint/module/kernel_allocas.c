// kernel-dynamic-alloca and kernel-alloca-space, which depend on the GPU that is compiled for.
#include "catalog/chips.h"
#include "ir/op.h"
#include "lint/module/facts.h"
#include "lint/module/rules.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"

#include <mlir-c/BuiltinAttributes.h>

#define DYNAMIC "kernel-dynamic-alloca"
#define SPACE "kernel-alloca-space"

// The targets of one kernel: the first that is too old for a dynamic alloca, if any.
typedef struct {
    size_t count;
    bool has_old;
    Chip old;
    Span span;
} Targets;

bool lacks_dynamic_alloca(const Chip *chip) {
    const Chip wanted = chip_meeting(*chip, chip_need_of_dynamic_alloca());
    return target_device_fact(chip->target, "has-ptx") &&
           (!text_equal(wanted.name, chip->name) || chip_ptx(&wanted) != chip_ptx(chip));
}

static void add_target(Targets *targets, Chip chip, Span span) {
    targets->count++;
    if (!targets->has_old && lacks_dynamic_alloca(&chip))
        *targets = (Targets){targets->count, true, chip, span};
}

static void add_own_targets(const Lint *lint, MlirOperation op, Targets *targets) {
    op = op_enclosing(op, ROLE_DEVICE_MODULE);
    const MlirAttribute list = op.ptr ? op_attribute(op, "targets") : (MlirAttribute){NULL};
    for (intptr_t i = 0; list.ptr && i < mlirArrayAttrGetNumElements(list); i++) {
        const char *text = attribute_print(lint->arena, mlirArrayAttrGetElement(list, i));
        Chip chip;
        if (chip_from_attribute(lint->arena, text, &chip))
            add_target(targets, chip, module_span_of(lint->module, op));
    }
}

static Targets targets_of(const Reporting *reporting, const Defect *defect) {
    Targets targets = {0};
    if (defect->flaw)
        add_own_targets(reporting->lint, defect->flaw->at, &targets);
    const ChipSettings settings =
        reporting->pipeline ? chips_in_pipeline(reporting->lint->arena, reporting->pipeline)
                            : (ChipSettings){0};
    VEC_EACH(setting, &settings)
        add_target(&targets, setting->chip, reporting->pipeline->steps.items[setting->step].span);
    return targets;
}

Diagnostic *dynamic_alloca_report(Reporting *reporting, const Defect *defect) {
    const Lint *lint = reporting->lint;
    const Targets targets = targets_of(reporting, defect);
    const bool is_untargeted = !targets.count && (!target_is_gpu(lint->target) ||
                                                  target_device_fact(lint->target, "has-ptx"));
    const char *variant = targets.has_old ? "default" : is_untargeted ? "untargeted" : "cost";
    const int ptx = targets.has_old ? chip_ptx(&targets.old) : 0;
    const char *target =
        ptx ? text_format(lint->arena, "%s with PTX %d.%d", targets.old.name, ptx / 10, ptx % 10)
            : targets.old.name;
    Diagnostic *diagnostic =
        rule_report(lint->out, DYNAMIC, variant, defect->at, CAPTURES({"target", target}));
    reporting_relate(reporting, diagnostic, "other", defect->other, NULL);
    reporting_relate(reporting, diagnostic, "target", targets.span, NULL);
    reporting->facts->wants_newer_target |=
        !(lint->settings->is_ignored && lint->settings->is_ignored(diagnostic));
    return diagnostic;
}

void module_rules_raise_chips(Lint *lint) {
    if (!lint->pipeline || !lint->module_facts || !lint->module_facts->wants_newer_target)
        return;
    const ChipSettings settings = chips_in_pipeline(lint->arena, lint->pipeline);
    VEC_EACH(setting, &settings) {
        if (!lacks_dynamic_alloca(&setting->chip))
            continue;
        const Chip wanted = chip_meeting(setting->chip, chip_need_of_dynamic_alloca());
        lint_mend(lint, setting->step,
                  step_with_chip(lint->arena, *lint_step(lint, setting->step), setting, &wanted),
                  rule_phrase(lint->arena, DYNAMIC, "raised", NULL));
    }
}

// An alloca that a pass made is the user's concern only if the back end fails.
static const char *space_variant(const Reporting *reporting, const Defect *defect) {
    if (defect->step != FROM_INPUT && reporting->back_end != BACK_END_FAILS)
        return NULL;
    if (defect->space == SPACE_WORKGROUP)
        return "workgroup";
    if (defect->space == SPACE_GLOBAL)
        return "foreign";
    if (defect->space != SPACE_DEFAULT ||
        !target_device_fact(reporting->lint->target, "private-allocas"))
        return NULL;
    return reporting->back_end == BACK_END_WORKS || defect->is_removable ? "removable" : "default";
}

Diagnostic *alloca_space_report(Reporting *reporting, const Defect *defect) {
    const char *variant = space_variant(reporting, defect);
    return variant ? rule_report(reporting->lint->out, SPACE, variant, defect->at, NULL) : NULL;
}
