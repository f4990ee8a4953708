#include "catalog/history.h"

#include "pipeline/parse.h"

#include <string.h>

static int release_at(const Yaml *entry, const char *key) {
    return releases_first(releases_parse(yaml_get_text(entry, key)));
}

int history_gone_in(const PassInfo *pass) {
    return pass->releases ? releases_last(pass->releases) + 1
                          : release_at(pass->history, "gone-by");
}

const char *history_name_in(const char *name, int release) {
    if (catalog_find_in(name, release))
        return name;
    const Yaml *passes = catalog_history("passes");
    for (size_t i = 0; i < yaml_count(passes); i++) {
        const char *old = yaml_key(passes, i)->text;
        const char *use = yaml_get_text(yaml_at(passes, i), "use");
        if (use && !strchr(use, ',') && str_is((Str){use, strcspn(use, "{")}, name) &&
            !yaml_get(yaml_at(passes, i), "group") && catalog_find_in(old, release))
            return old;
    }
    return NULL;
}

Pipeline *history_replacement(Arena *arena, const PassInfo *pass, int release) {
    const char *use = yaml_get_text(pass->history, "use");
    const Pipeline *today = pipeline_from_text(arena, use ? use : "");
    Pipeline *replacement = pipeline_new(arena, (Span){0});
    VEC_EACH(step, &today->steps) {
        Step renamed = *step;
        renamed.name = history_name_in(step->name, release);
        if (renamed.name != step->name)
            renamed.option_count = 0;
        if (renamed.name)
            VEC_PUSH(arena, &replacement->steps, renamed);
    }
    return replacement;
}

const Yaml *history_of_option(const char *pass, const char *option) {
    const Yaml *options = catalog_history("options");
    const size_t length = strlen(pass);
    for (size_t i = 0; i < yaml_count(options); i++) {
        const char *key = yaml_key(options, i)->text;
        if (text_starts_with(key, pass) && key[length] == '.' &&
            text_equal(key + length + 1, option))
            return yaml_at(options, i);
    }
    return strchr(option, '.') ? NULL : yaml_get(options, option);
}

Narrowings history_narrowings(Arena *arena, const char *pass) {
    Narrowings found = {0};
    const Yaml *all = catalog_history("narrowed");
    for (size_t i = 0; i < yaml_count(all); i++) {
        const Yaml *entry = yaml_at(all, i);
        if (text_equal(yaml_get_text(entry, "pass"), pass))
            VEC_PUSH(arena, &found,
                     (Narrowing){pass, release_at(entry, "since"),
                                 yaml_texts(arena, yaml_get(entry, "ops")),
                                 yaml_get_text(entry, "now"), yaml_get_flag(entry, "after")});
    }
    return found;
}

const Narrowing *history_used_to_convert(Arena *arena, const Pipeline *pipeline, const char *op,
                                         int release) {
    VEC_EACH(step, &pipeline->steps) {
        const Narrowings narrowings = history_narrowings(arena, step->name);
        VEC_EACH(narrowing, &narrowings)
            VEC_EACH(prefix, &narrowing->ops)
                if (narrowing->since <= release && text_starts_with(op, *prefix))
                    return narrowing;
    }
    return NULL;
}
