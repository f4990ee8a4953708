#include "lint/match/check.h"

#include "lint/match/captures.h"
#include "pipeline/parse.h"

#include <string.h>

typedef struct {
    MatcherVisit *visit;
    void *data;
} Visitor;

static bool is_among(const char *key, const char *words) {
    for (const char *at = words; (at = strstr(at + 1, key));)
        if (at[-1] == ' ' && at[strlen(key)] == ' ')
            return true;
    return false;
}

static void descend(const Visitor *visitor, const Yaml *matcher, SubjectKind kind,
                    bool is_negated) {
    visitor->visit(matcher, kind, is_negated, visitor->data);
    for (size_t i = 0; i < yaml_count(matcher); i++) {
        const char *key = yaml_key(matcher, i)->text;
        const Yaml *value = yaml_at(matcher, i);
        const bool has_values = is_among(key, " operands results arguments ");
        if (has_values || is_among(key, " any all "))
            for (size_t j = 0; j < yaml_count(value); j++)
                descend(visitor, yaml_at(value, j), has_values ? SUBJECT_VALUE : kind, is_negated);
        else if (is_among(key, " not after before "))
            descend(visitor, value, kind, is_negated || text_equal(key, "not"));
        else if (value->kind == YAML_MAP && !is_among(key, " attributes options "))
            descend(visitor, value, SUBJECT_OP, is_negated);
    }
}

void match_each(const Yaml *rule, MatcherVisit *visit, void *data) {
    const Yaml *matcher = yaml_get(rule, "match");
    if (matcher)
        descend(&(Visitor){visit, data}, matcher,
                yaml_get(matcher, "pass") ? SUBJECT_PASS : SUBJECT_OP, false);
}

typedef struct {
    Diagnostics *errors;
    Texts names; // that a finding can have
    Map kinds;   // of those, and of the ones under `not`
} Captured;

static void add_name(Captured *captured, const char *name, SubjectKind kind, bool is_negated) {
    Arena *arena = captured->errors->arena;
    map_put(&captured->kinds, str_of(name), arena_copy(arena, &kind, 1, sizeof kind));
    if (!is_negated)
        texts_add_once(arena, &captured->names, name);
}

static bool has_kind(const Captured *captured, const char *name, SubjectKind wanted) {
    const SubjectKind *kind = map_get(&captured->kinds, str_of(name));
    return kind && *kind == wanted;
}

static void add_groups(Captured *captured, const Yaml *patterns, bool is_negated) {
    const Texts texts = yaml_texts(captured->errors->arena, patterns);
    VEC_EACH(pattern, &texts) {
        const Texts names = regex_names(captured->errors->arena, regex_get_metered(*pattern, NULL));
        VEC_EACH(name, &names)
            add_name(captured, *name, SUBJECT_TEXT, is_negated);
    }
}

static void collect(const Yaml *matcher, SubjectKind kind, bool is_negated, void *data) {
    static const char *const PATTERNS[] = {"text", "type", "attributes", "options"};
    Captured *captured = data;
    const Yaml *same = yaml_get(matcher, "same-as");
    if (same && !has_kind(captured, same->text, SUBJECT_VALUE))
        diagnostic_bad_input(captured->errors, same->span, "no value above this has `as: %s`",
                             same->text);
    if (yaml_get(matcher, "as"))
        add_name(captured, yaml_get_text(matcher, "as"), kind, is_negated);
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        add_groups(captured, yaml_get(matcher, PATTERNS[i]), is_negated);
}

static bool check_name(const Captured *captured, const char *name, Span span) {
    if (texts_contain(&captured->names, name))
        return true;
    Arena *arena = captured->errors->arena;
    diagnostic_bad_input(captured->errors, span, "nothing captures `%s`; this rule has %s", name,
                         texts_quoted(arena, &captured->names, "and"))
        ->help = map_get(&captured->kinds, str_of(name))
                     ? "what stands under `not` is absent when the rule fires"
                     : text_format(arena, "for plain braces, write `{ %s }`", name);
    return false;
}

// A misspelt capture would otherwise be left out in silence.
static void check_uses(const Captured *captured, const Yaml *text) {
    Arena *arena = captured->errors->arena;
    RegexMatch use;
    for (size_t at = 0; yaml_text(text) && capture_find(text->text, at, &use);
         at = (size_t)(use.groups[0].data - text->text) + 1) {
        const char *name = str_copy(arena, regex_group(&use, "name"));
        const char *field = str_copy(arena, regex_group(&use, "field"));
        if (!check_name(captured, name, text->span) || !*field)
            continue;
        const SubjectKind *kind = map_get(&captured->kinds, str_of(name));
        const Texts fields = capture_fields(arena, *kind);
        if (!texts_contain(&fields, field))
            diagnostic_bad_input(captured->errors, text->span, "`%s` has no field `%s`; it has %s",
                                 name, field,
                                 fields.count ? texts_quoted(arena, &fields, "and") : "none");
    }
    for (size_t i = 0; i < yaml_count(text); i++)
        check_uses(captured, yaml_at(text, i));
}

static void check_phrases(const Captured *captured, const Yaml *phrases) {
    for (size_t i = 0; i < yaml_count(phrases); i++) {
        const Yaml *key = yaml_key(phrases, i);
        if (check_name(captured, key->text, key->span) &&
            has_kind(captured, key->text, SUBJECT_TEXT))
            diagnostic_bad_input(captured->errors, key->span,
                                 "a phrase is for an op, a value or a pass, and `%s` is text",
                                 key->text);
    }
    check_uses(captured, phrases);
}

const Pipeline *match_rewrite_sample(Arena *arena, const char *text) {
    char *sample = str_copy(arena, str_trim(str_of(text)));
    for (RegexMatch use; capture_find(sample, 0, &use);)
        memset(sample + (use.groups[0].data - sample), 'X', use.groups[0].length);
    return *sample ? pipeline_from_text(arena, sample) : pipeline_new(arena, (Span){0});
}

static void check_rewrite(const Captured *captured, const Yaml *rewrite, bool is_on_passes) {
    size_t actions = 0;
    for (size_t i = 0; i < yaml_count(rewrite); i++) {
        const Yaml *key = yaml_key(rewrite, i), *value = yaml_at(rewrite, i);
        const bool moves = text_starts_with(key->text, "move-");
        actions += !is_among(key->text, " description safe ");
        if (is_on_passes ? text_equal(key->text, "safe") : moves || value->kind == YAML_MAP)
            diagnostic_bad_input(captured->errors, key->span, "`%s` is only for rules on %s",
                                 key->text, is_on_passes ? "modules" : "passes");
        else if (moves && check_name(captured, value->text, value->span) &&
                 !has_kind(captured, value->text, SUBJECT_PASS))
            diagnostic_bad_input(captured->errors, value->span, "`%s` is not a pass", value->text);
        else if (is_on_passes && text_equal(key->text, "text") &&
                 !match_rewrite_sample(captured->errors->arena, value->text))
            diagnostic_bad_input(
                captured->errors, value->span,
                "`text` takes passes in MLIR's textual form, as in `cse,func.func(sccp)`");
    }
    check_uses(captured, rewrite);
    if (rewrite && actions != 1)
        diagnostic_bad_input(
            captured->errors, (yaml_count(rewrite) ? yaml_key(rewrite, 0) : rewrite)->span,
            "a rewrite takes %s",
            is_on_passes ? "one of `text`, `options`, `move-before` and `move-after`" : "`text`");
}

void match_check(const Yaml *rule, Diagnostics *errors) {
    const Yaml *messages = yaml_get(rule, "messages"), *matcher = yaml_get(rule, "match");
    if (!yaml_get(messages, "default"))
        diagnostic_bad_input(errors, (messages ? messages : matcher)->span,
                             "a rule with `match` needs `messages: {default: {message: ...}}`");
    Captured captured = {errors, .kinds.arena = errors->arena};
    if (yaml_get(matcher, "pass"))
        add_name(&captured, "pass", SUBJECT_PASS, false);
    if (yaml_get(matcher, "op"))
        add_name(&captured, "op", SUBJECT_OP, false);
    if (yaml_get(matcher, "text"))
        add_name(&captured, "text", SUBJECT_TEXT, false);
    match_each(rule, collect, &captured);
    check_uses(&captured, messages);
    check_phrases(&captured, yaml_get(rule, "phrases"));
    check_rewrite(&captured, yaml_get(rule, "rewrite"), yaml_get(matcher, "pass") != NULL);
}
