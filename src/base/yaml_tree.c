#include "base/yaml_tree.h"

size_t yaml_count(const Yaml *node) { return node ? node->count : 0; }

const Yaml *yaml_key(const Yaml *map, size_t index) {
    return map && map->kind == YAML_MAP && index < map->count ? &map->items[2 * index] : NULL;
}

const Yaml *yaml_at(const Yaml *node, size_t index) {
    if (index >= yaml_count(node))
        return NULL;
    return &node->items[node->kind == YAML_MAP ? (2 * index) + 1 : index];
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++)
        if (text_equal(map->items[2 * i].text, key))
            return yaml_at(map, i);
    return NULL;
}

const char *yaml_text(const Yaml *node) { return node ? node->text : NULL; }

const char *yaml_get_text(const Yaml *map, const char *key) {
    return yaml_text(yaml_get(map, key));
}

bool yaml_get_flag(const Yaml *map, const char *key) {
    return text_equal(yaml_get_text(map, key), "true");
}

Texts yaml_texts(Arena *arena, const Yaml *node) {
    Texts texts = {0};
    if (yaml_text(node))
        VEC_PUSH(arena, &texts, node->text);
    for (size_t i = 0; i < yaml_count(node); i++)
        if (yaml_text(yaml_at(node, i)))
            VEC_PUSH(arena, &texts, yaml_text(yaml_at(node, i)));
    return texts;
}

bool yaml_any_matches(const Yaml *patterns, const char *text) {
    if (yaml_text(patterns))
        return text_matches(patterns->text, text);
    for (size_t i = 0; i < yaml_count(patterns); i++)
        if (yaml_any_matches(yaml_at(patterns, i), text))
            return true;
    return false;
}

static void report_unknown_key(const Yaml *key, const Texts *known, const char *what,
                               Diagnostics *errors) {
    Arena *arena = errors->arena;
    const char *name = key->text ? key->text : "";
    Diagnostic *error =
        diagnostic_bad_input(errors, key->span, "unknown key `%s` in %s", name, what);
    error->label = text_format(arena, "expected %s", texts_quoted(arena, known, "or"));
    VEC_EACH(candidate, known)
        if (!error->help && text_distance(name, *candidate) <= 2)
            error->help = text_format(arena, "did you mean `%s`?", *candidate);
}

bool yaml_check_keys(const Yaml *map, const char *const *keys, const char *what,
                     Diagnostics *errors) {
    Texts known = {0};
    for (; *keys; keys++)
        VEC_PUSH(errors->arena, &known, *keys);
    const size_t before = errors->count;
    for (size_t i = 0; yaml_key(map, i); i++)
        if (!texts_contain(&known, yaml_key(map, i)->text))
            report_unknown_key(yaml_key(map, i), &known, what, errors);
    return errors->count == before;
}
