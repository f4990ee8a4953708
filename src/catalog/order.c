#include "catalog/order.h"

#include "base/embedded.h"
#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"

static const Yaml *section(const char *name) {
    return yaml_get(embedded_yaml("rules/passes/order.yaml"), name);
}

static Slot slot_of(const Yaml *entry, size_t stage) {
    const char *text = entry->text ? entry->text : yaml_get_text(entry, "pass");
    return (Slot){pipeline_from_text(arena_permanent(), text)->steps.items[0], (int)stage,
                  entry->text ? NULL : entry};
}

const Slots *order_slots(void) {
    static Slots slots;
    const Yaml *stages = slots.count ? NULL : section("stages");
    for (size_t stage = 0; stage < yaml_count(stages); stage++)
        for (size_t i = 0; i < yaml_count(yaml_at(stages, stage)); i++)
            VEC_PUSH(arena_permanent(), &slots, slot_of(yaml_at(yaml_at(stages, stage), i), stage));
    return &slots;
}

static Stages find_stages(const char *pass) {
    Stages stages = {-1, -1};
    VEC_EACH(slot, order_slots())
        if (text_equal(slot->step.name, pass) && !slot_says(slot, "aside", "true"))
            stages = (Stages){stages.first < 0 ? slot->stage : stages.first, slot->stage};
    return stages;
}

Stages order_stages(const char *pass) {
    static Map known;
    known.arena = arena_permanent();
    Stages *stages = map_get(&known, str_of(pass));
    if (!stages) {
        stages = NEW(known.arena, Stages);
        *stages = find_stages(pass);
        map_put(&known, str_of(pass), stages);
    }
    return *stages;
}

bool slot_is_for(const Slot *slot, Target target) {
    const Yaml *targets = yaml_get(slot->entry, "targets");
    return !targets || yaml_any_matches(targets, target_name(target));
}

bool slot_says(const Slot *slot, const char *key, const char *value) {
    return text_equal(yaml_get_text(slot->entry, key), value);
}

bool order_converts(const char *pass) {
    VEC_EACH(slot, order_slots())
        if (text_equal(slot->step.name, pass) && yaml_get(slot->entry, "lowers"))
            return true;
    return false;
}

bool order_finishes(const char *pass, Place place) {
    VEC_EACH(slot, order_slots())
        if (text_equal(slot->step.name, pass) && slot_says(slot, "finishes", place_name(place)))
            return true;
    return false;
}

Step order_fit(Arena *arena, const Pipeline *pipeline, Step step) {
    const Yaml *keys = section("shared-options");
    for (size_t i = 0; i < yaml_count(keys); i++) {
        const char *key = yaml_text(yaml_at(keys, i));
        if (!pass_option(catalog_find(step.name), key))
            continue;
        VEC_EACH(other, &pipeline->steps)
            if (step_option(other, key) && !step_option(&step, key))
                step = step_with_option(arena, step, key, step_option(other, key)->value);
    }
    return step;
}
