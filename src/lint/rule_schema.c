// The format is a set of tables, one for each kind of map, so the matcher can trust what it reads.
#include "lint/rule_schema.h"

#include "base/regex.h"
#include "lint/match/check.h"
#include "pipeline/target.h"

enum { MOST_KEYS = 24, MOST_NODES = 100000 };

typedef enum { ANYTHING, TEXT, TEXTS, SHAPED, A_TARGET, REGEX, RECORD, MATCH } KeyForm;
typedef enum { ONE, LIST_OF, MAP_OF, SLOTS_OF } Plurality;

typedef struct Key {
    const char *name;
    KeyForm form;
    Plurality plurality;
    const struct Key *keys; // of a RECORD
    const char *pattern;    // of a SHAPED text, or of each of TEXTS
    const char *expected;   // that pattern, or the record, in words
    bool is_required;
} Key;

#define CHOICE(words, said) .form = SHAPED, .pattern = "\\A(" words ")\\z", .expected = (said)
#define FLAG CHOICE("true|false", "`true` or `false`")
#define SEVERITY CHOICE("error|warning|note", "`error`, `warning` or `note`")
#define NAME CHOICE("[A-Za-z_][\\w-]*", "a name")
#define OF(table, said) .form = RECORD, .keys = (table), .expected = (said)
#define AN_OP OF(OP_KEYS, "an op matcher")
#define A_VALUE OF(VALUE_KEYS, "a value matcher")
#define A_PASS OF(PASS_KEYS, "a pass matcher")

static const Key OP_KEYS[MOST_KEYS];

static const Key VALUE_KEYS[MOST_KEYS] = {
    {"type", .form = REGEX},
    {"memory", TEXTS, .pattern = "\\A(host|registered|shared|device|workgroup|private|unknown)\\z",
     .expected = "`host`, `registered`, `shared`, `device`, `workgroup`, `private` or `unknown`"},
    {"freed", FLAG},
    {"constant", CHOICE("true|false|([<>]=? *)?-?\\d{1,18}",
                        "`true`, `false`, an integer, or a comparison such as `\">= 4\"`")},
    {"varies", FLAG},
    {"used", FLAG},
    {"from", AN_OP},
    {"argument-of", AN_OP},
    {"used-by", AN_OP},
    {"same-as", NAME},
    {"not", A_VALUE},
    {"any", A_VALUE, .plurality = LIST_OF},
    {"all", A_VALUE, .plurality = LIST_OF},
    {"as", NAME},
};

static const Key OP_KEYS[MOST_KEYS] = {
    {"op", .form = TEXTS},
    {"attributes", REGEX, .plurality = MAP_OF},
    {"operands", A_VALUE, .plurality = SLOTS_OF},
    {"results", A_VALUE, .plurality = SLOTS_OF},
    {"arguments", A_VALUE, .plurality = SLOTS_OF},
    {"place", CHOICE("host|kernel", "`host` or `kernel`")},
    {"text", .form = REGEX},
    {"inside", AN_OP},
    {"parent", AN_OP},
    {"contains", AN_OP},
    {"after", AN_OP},
    {"before", AN_OP},
    {"refers-to", AN_OP},
    {"not", AN_OP},
    {"any", AN_OP, .plurality = LIST_OF},
    {"all", AN_OP, .plurality = LIST_OF},
    {"as", NAME},
};

static const Key PASS_KEYS[MOST_KEYS] = {
    {"pass", .form = TEXTS},
    {"options", REGEX, .plurality = MAP_OF},
    {"under", .form = TEXTS},
    {"after", A_PASS},
    {"before", A_PASS},
    {"module", AN_OP},
    {"not", A_PASS},
    {"any", A_PASS, .plurality = LIST_OF},
    {"all", A_PASS, .plurality = LIST_OF},
    {"as", NAME},
};

static const Key MESSAGE_KEYS[MOST_KEYS] = {
    {"message", TEXT, .is_required = true},
    {"label", .form = TEXT},
    {"note", .form = TEXT},
    {"help", .form = TEXT},
    {"severity", SEVERITY},
};

static const Key REWRITE_KEYS[MOST_KEYS] = {
    {"text", .form = TEXT}, {"options", TEXT, .plurality = MAP_OF}, {"move-before", NAME},
    {"move-after", NAME},   {"description", .form = TEXT},          {"safe", FLAG},
};

static const Key EXAMPLE_KEYS[MOST_KEYS] = {
    {"module", .form = TEXT},
    {"pipeline", .form = TEXT},
    {"target", .form = A_TARGET},
    {"command", CHOICE("check|verify|fix", "`check`, `verify` or `fix`")},
    {"flags", .form = TEXTS},
    {"files", TEXT, .plurality = MAP_OF},
    {"line", CHOICE("[1-9]\\d{0,8}", "a line number")},
    {"severity", SEVERITY},
    {"says", .form = TEXT},
    {"fixed", .form = TEXT},
};

static const Key EXAMPLES_KEYS[MOST_KEYS] = {
    {"fires", OF(EXAMPLE_KEYS, "an example"), .plurality = LIST_OF},
    {"quiet", OF(EXAMPLE_KEYS, "an example"), .plurality = LIST_OF},
};

static const Key RULE_KEYS[MOST_KEYS] = {
    {"version", CHOICE("1", "`1`"), .is_required = true},
    {"id", CHOICE("[a-z][a-z0-9]*(-[a-z0-9]+)*", "lower-case words joined by `-`"),
     .is_required = true},
    {"severity", SEVERITY, .is_required = true},
    {"severity-in-tests", SEVERITY},
    {"keeps-values", CHOICE("true|false", "`true` or `false`")},
    {"summary", TEXT, .is_required = true},
    {"default", CHOICE("on|off", "`on` or `off`")},
    {"doc", .form = TEXT},
    {"messages", OF(MESSAGE_KEYS, "a message"), .plurality = MAP_OF},
    {"phrases", TEXT, .plurality = MAP_OF},
    {"match", .form = MATCH},
    {"rewrite", OF(REWRITE_KEYS, "a rewrite")},
    {"examples", OF(EXAMPLES_KEYS, "`examples`")},
    {"data", .form = ANYTHING},
};

typedef struct {
    Diagnostics *errors;
    size_t nodes; // aliases can make a small file a huge tree
} Checker;

static void check_value(Checker *checker, const Key *key, const Yaml *node);

static bool expect(Checker *checker, bool holds, const Key *key, const Yaml *node,
                   const char *what) {
    if (!holds)
        diagnostic_bad_input(checker->errors, node->span, "`%s` takes %s", key->name, what);
    return holds;
}

static void check_record(Checker *checker, const Key *keys, const char *what, const Yaml *node) {
    const char *names[MOST_KEYS] = {0};
    for (size_t i = 0; keys[i].name; i++)
        names[i] = keys[i].name;
    const bool is_spelt_right = yaml_check_keys(node, names, what, checker->errors);
    for (const Key *key = keys; key->name; key++) {
        const Yaml *value = yaml_get(node, key->name);
        if (value)
            check_value(checker, key, value);
        else if (key->is_required && is_spelt_right)
            diagnostic_bad_input(checker->errors,
                                 yaml_count(node) ? yaml_key(node, 0)->span : node->span,
                                 "%s needs the key `%s`", what, key->name);
    }
}

static void check_text(Checker *checker, const Key *key, const Yaml *node) {
    const char *reason = NULL;
    if (!expect(checker, node->kind == YAML_SCALAR, key, node,
                key->expected ? key->expected : "text"))
        return;
    if (key->pattern)
        expect(checker, regex_test(key->pattern, node->text), key, node, key->expected);
    if (key->form == A_TARGET)
        expect(checker, target_named(node->text), key, node, target_choices_in_words());
    if (key->form == REGEX && !regex_get_metered(node->text, &reason))
        diagnostic_bad_input(checker->errors, node->span, "bad pattern: %s", reason);
}

static void check_match(Checker *checker, const Key *key, const Yaml *node) {
    if (yaml_get(node, "pass"))
        check_record(checker, PASS_KEYS, "a pass matcher", node);
    else if (yaml_get(node, "op") || (yaml_get(node, "text") && yaml_count(node) == 1))
        check_record(checker, OP_KEYS, "an op matcher", node);
    else
        diagnostic_bad_input(
            checker->errors, yaml_key(node, 0) ? yaml_key(node, 0)->span : node->span,
            "`%s` takes a map with `op`, with `pass`, or with `text` alone", key->name)
            ->help = "`op: \"*\"` matches every op, and `pass: \"*\"` every pass";
}

static void check_one(Checker *checker, const Key *key, const Yaml *node) {
    if (++checker->nodes >= MOST_NODES) {
        expect(checker, checker->nodes > MOST_NODES, key, node, "less than this: it is too large");
    } else if (key->form == RECORD) {
        if (expect(checker, node->kind == YAML_MAP, key, node, "a map"))
            check_record(checker, key->keys, key->expected, node);
    } else if (key->form == MATCH) {
        check_match(checker, key, node);
    } else if (key->form == TEXTS && node->kind == YAML_LIST) {
        for (size_t i = 0; i < yaml_count(node); i++)
            check_text(checker, key, yaml_at(node, i));
    } else if (key->form != ANYTHING) {
        check_text(checker, key, node);
    }
}

static void check_value(Checker *checker, const Key *key, const Yaml *node) {
    if (key->plurality == ONE) {
        check_one(checker, key, node);
        return;
    }
    const bool is_list = key->plurality == LIST_OF;
    if (!expect(checker, node->kind == (is_list ? YAML_LIST : YAML_MAP), key, node,
                is_list ? "a list" : "a map"))
        return;
    for (size_t i = 0; i < yaml_count(node); i++) {
        const Yaml *name = is_list ? NULL : yaml_key(node, i);
        if (name && !expect(checker, name->kind == YAML_SCALAR, key, name, "names as its keys"))
            continue;
        if (name && key->plurality == SLOTS_OF)
            expect(checker, regex_test("\\A(any|all|-?\\d{1,6})\\z", name->text), key, name,
                   "a number, `any` or `all` as its keys");
        check_one(checker, key, yaml_at(node, i));
    }
}

bool rule_schema_check(const Yaml *rule, Diagnostics *errors) {
    const size_t before = errors->count;
    Checker checker = {.errors = errors};
    const Yaml *version = yaml_get(rule, "version");
    if (yaml_text(version) && regex_test("\\A([2-9]|[1-9]\\d+)\\z", version->text))
        diagnostic_bad_input(errors, version->span,
                             "this rule has version %s, and passlint " PASSLINT_VERSION
                             " reads only version 1",
                             version->text)
            ->help = "upgrade passlint";
    else if (rule->kind == YAML_MAP)
        check_record(&checker, RULE_KEYS, "a rule", rule);
    else
        diagnostic_bad_input(errors, rule->span, "a rule file is a map that starts `version: 1`");
    if (errors->count == before && yaml_get(rule, "match"))
        match_check(rule, errors);
    return errors->count == before;
}
