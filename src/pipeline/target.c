#include "pipeline/target.h"

#include "base/text.h"

static const char *const NAMES[] = {"none", "none", "cpu", "nvvm", "rocdl"};

const char *target_name(Target target) { return NAMES[target]; }

bool target_parse(const char *name, Target *target) {
    for (size_t i = TARGET_NONE; i < COUNT_OF(NAMES); i++) {
        if (text_equal(name, NAMES[i])) {
            *target = (Target)i;
            return true;
        }
    }
    return false;
}

bool target_is_gpu(Target target) { return target == TARGET_NVVM || target == TARGET_ROCDL; }

const char *place_name(Place place) { return place == PLACE_KERNEL ? "kernel" : "host"; }
