#include "lint/rule.h"

#include "base/buffer.h"
#include "base/embedded.h"

#include <string.h>

static Rules rules;

static void add(const Yaml *yaml) {
    Rule rule = {yaml_get_text(yaml, "id"), SEVERITY_ERROR, yaml};
    severity_parse(yaml_get_text(yaml, "severity"), &rule.severity);
    VEC_PUSH(arena_permanent(), &rules, rule);
}

const Rules *rules_all(void) {
    if (!rules.count)
        for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++)
            if (embedded_is_in(&EMBEDDED_FILES[i], "rules/") && EMBEDDED_FILES[i].yaml)
                add(EMBEDDED_FILES[i].yaml);
    return &rules;
}

void rules_add(const Yaml *yaml) {
    rules_all();
    add(yaml);
}

const Rule *rule_find(const char *id) {
    VEC_EACH(rule, rules_all())
        if (text_equal(rule->id, id))
            return rule;
    return NULL;
}

static const Capture *capture_at(const char *text, const Capture *captures) {
    const size_t length = strcspn(text + 1, "{}");
    for (; captures && captures->name && text[length + 1] == '}'; captures++)
        if (str_is((Str){text + 1, length}, captures->name))
            return captures;
    return NULL;
}

char *rule_expand(Arena *arena, const char *text, const Capture *captures) {
    if (!text)
        return NULL;
    Buffer buffer = {.arena = arena};
    for (; *text; text++) {
        const Capture *capture = *text == '{' ? capture_at(text, captures) : NULL;
        if (capture) {
            buffer_add(&buffer, capture->value ? capture->value : "");
            text += strlen(capture->name) + 1;
        } else {
            buffer_add_char(&buffer, *text);
        }
    }
    return buffer_text(&buffer);
}

static const Yaml *entry_of(const char *id, const char *section, const char *key) {
    const Rule *rule = rule_find(id);
    return yaml_get(yaml_get(rule ? rule->yaml : NULL, section), key);
}

Diagnostic *rule_report(Diagnostics *list, const char *id, const char *variant, Span span,
                        const Capture *captures) {
    Arena *arena = list->arena;
    const Rule *rule = rule_find(id);
    const Yaml *entry = entry_of(id, "messages", variant);
    const char *message = rule_expand(arena, yaml_get_text(entry, "message"), captures);
    Diagnostic *diagnostic = diagnostic_add(list, id, rule ? rule->severity : SEVERITY_ERROR, span,
                                            "%s", message ? message : variant);
    severity_parse(yaml_get_text(entry, "severity"), &diagnostic->severity);
    diagnostic->label = rule_expand(arena, yaml_get_text(entry, "label"), captures);
    diagnostic->help = rule_expand(arena, yaml_get_text(entry, "help"), captures);
    if (yaml_get(entry, "note"))
        VEC_PUSH(arena, &diagnostic->notes,
                 rule_expand(arena, yaml_get_text(entry, "note"), captures));
    return diagnostic;
}

char *rule_phrase(Arena *arena, const char *id, const char *phrase, const Capture *captures) {
    const char *text = yaml_text(entry_of(id, "phrases", phrase));
    return rule_expand(arena, text ? text : phrase, captures);
}

void rule_relate(Diagnostics *list, Diagnostic *diagnostic, const char *phrase, Span span,
                 const Capture *captures) {
    const char *text = rule_phrase(list->arena, diagnostic->rule, phrase, captures);
    if (span.source)
        VEC_PUSH(list->arena, &diagnostic->related, (Related){span, text});
    else
        VEC_PUSH(list->arena, &diagnostic->notes, text);
}
