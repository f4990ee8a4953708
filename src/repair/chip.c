#include "repair/chip.h"

#include "catalog/catalog.h"
#include "catalog/chips.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"

static const char *const CHIP_ROLES[][2] = {{"nvvm-chip", "nvvm-chip"},
                                            {"rocdl-chip", "rocdl-chipset"}};

static const OptionInfo *chip_option(const Step *step, Target target) {
    const OptionInfo *option = NULL;
    for (size_t i = 0; i < COUNT_OF(CHIP_ROLES[0]) && !option && target_is_gpu(target); i++)
        option =
            pass_option_with_role(catalog_find(step->name), CHIP_ROLES[target == TARGET_ROCDL][i]);
    return option;
}

Step chip_fit(const Lint *lint, const Pipeline *given, Step step) {
    const OptionInfo *option = chip_option(&step, lint->target);
    const char *chip = lint->settings->chip;
    VEC_EACH(other, &given->steps) {
        const OptionInfo *theirs = chip ? NULL : chip_option(other, lint->target);
        chip = theirs ? step_option_value(lint->arena, other, theirs->name) : chip;
    }
    if (!option)
        return step;
    Pipeline *alone = pipeline_new(lint->arena, (Span){0});
    VEC_PUSH(lint->arena, &alone->steps,
             chip ? step_with_option(lint->arena, step, option->name, chip) : step);
    const ChipSettings settings = chips_in_pipeline(lint->arena, alone);
    if (!settings.count)
        return alone->steps.items[0];
    const Chip usable = chip_made_consistent(settings.items[0].chip);
    alone->steps.items[0] =
        step_with_chip(lint->arena, alone->steps.items[0], settings.items, &usable);
    return pipeline_rules_mend(lint, alone)->steps.items[0];
}
