// Finds the rules for a pass and an op. Repair asks millions of times, so each answer is kept.
#include "catalog/effects.h"

#include "base/buffer.h"
#include "base/embedded.h"
#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"
#include "pipeline/target.h"

#include <stdlib.h>
#include <string.h>

static const char FOLDER[] = "rules/passes/effects/";

static const Yaml *curated(const char *key) {
    return yaml_get(embedded_yaml("rules/passes/effects.yaml"), key);
}

static const Yaml *measured(const char *name) {
    return embedded_yaml(text_format(arena_permanent(), "%s%s.yaml", FOLDER, name));
}

static int compare_to_item(const void *text, const void *item) {
    return strcmp(text, ((const Yaml *)item)->text);
}

// The lists of the index are sorted.
static bool index_lists(const char *key, const char *name) {
    const Yaml *list = yaml_get(embedded_yaml("rules/passes/effects/_measured.yaml"), key);
    return yaml_count(list) &&
           bsearch(name, list->items, list->count, sizeof(Yaml), compare_to_item);
}

const OpInfo *effects_op(const char *name) {
    static Map ops;
    ops.arena = arena_permanent();
    OpInfo *op = map_get(&ops, str_of(name));
    if (op)
        return op;
    op = NEW(ops.arena, OpInfo);
    *op = (OpInfo){.name = text_copy(ops.arena, name),
                   .number = ops.count,
                   .is_final = target_allows(TARGET_CPU, name),
                   .is_single_block = yaml_any_matches(curated("single-block"), name),
                   .is_function = text_ends_with(name, ".func"),
                   .is_branch = text_equal(name, "cf.br") || text_equal(name, "cf.cond_br"),
                   .is_loop = yaml_any_matches(curated("loops"), name),
                   .is_placeholder = yaml_any_matches(curated("placeholders"), name),
                   .is_scalar = yaml_any_matches(curated("scalar"), name),
                   .is_hoisted = yaml_any_matches(curated("hoisted"), name),
                   .is_sparse_staple = yaml_any_matches(curated("sparse-staples"), name)};
    op->is_known = index_lists("ops", name) || text_starts_with(name, "llvm.") ||
                   text_starts_with(name, "builtin.") || text_ends_with(name, ".*");
    map_put(&ops, str_of(name), op);
    return op;
}

static unsigned habits_in(const Yaml *entry) {
    static const char *const NAMES[] = {
        "folds",       "erases-dead-ops", "erases-dead-casts", "erases-cast-pairs",
        "makes-casts", "outlines",        "serialises",        "follows-order",
        "sparsifies",  "takes-outermost", "takes-func"};
    unsigned habits = 0;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        habits |= (unsigned)yaml_any_matches(yaml_get(entry, "habits"), NAMES[i]) << i;
    return habits;
}

static Step step_with_options(const char *pass, const char *options) {
    Arena *arena = arena_permanent();
    Step step = step_new(arena, pass, NULL);
    const Source *source = source_new(arena, "", str_of(options));
    step_parse_options(arena, &step, excerpt_of(span_whole(source)));
    for (size_t i = 0; i < step.option_count; i++)
        ((Option *)step.options)[i].span = (Span){0};
    return step;
}

static bool has_value(const Step *step, const char *key, const char *value) {
    Arena *arena = arena_permanent();
    if (text_equal(value, "true") || text_equal(value, "false"))
        return catalog_option_is_on(arena, step, key) == text_equal(value, "true");
    return text_equal(catalog_option_value(arena, step, key), value);
}

static bool has_options(const Step *step, const Yaml *options) {
    const Step variant = step_with_options(step->name, yaml_text(options));
    bool holds = true;
    for (size_t i = 0; i < variant.option_count; i++)
        holds &= has_value(step, variant.options[i].key, variant.options[i].value);
    return holds;
}

static void add_tables(EffectTables *tables, const Step *step, const Yaml *entry) {
    const Yaml *variants = yaml_get(entry, "options");
    VEC_PUSH(arena_permanent(), tables, yaml_get(entry, "ops"));
    for (size_t i = 0; i < yaml_count(variants); i++)
        if (has_options(step, yaml_key(variants, i)))
            VEC_PUSH(arena_permanent(), tables, yaml_at(variants, i));
}

static Traits traits_in(const Yaml *names) {
    Traits traits = 0;
    for (size_t i = 0; i < yaml_count(names); i++)
        traits |= trait_named(str_of(yaml_at(names, i)->text));
    return traits;
}

static PassEffects *rules_of(const Yaml *table) {
    PassEffects *rules = table ? NEW(arena_permanent(), PassEffects) : NULL;
    if (rules)
        VEC_PUSH(arena_permanent(), &rules->tables, table);
    return rules;
}

static void add_notes(PassEffects *pass, const Step *step, const Yaml *notes) {
    const Yaml *clears = yaml_get(notes, "clears");
    pass->erasable = traits_in(yaml_get(notes, "may-erase"));
    for (size_t i = 0; i < yaml_count(clears); i++)
        if (has_options(step, yaml_key(clears, i)))
            pass->cleared |= traits_in(yaml_at(clears, i));
    pass->optional = rules_of(yaml_get(notes, "may-omit"));
    pass->added = rules_of(yaml_get(notes, "adds"));
}

static void follow_option(PassEffects *pass, const Step *step, const char *key) {
    Arena *arena = arena_permanent();
    const OptionInfo *option = pass_option(catalog_find(step->name), key);
    const char *usual = option && option->type == OPTION_BOOL && !option->default_value ? "false"
                        : option ? option->default_value
                                 : NULL;
    if (usual && has_value(step, key, usual))
        return;
    const Yaml *unsure = curated("unsure-options");
    for (size_t i = 0; i < yaml_count(unsure); i++)
        for (size_t k = 0;
             text_matches(yaml_key(unsure, i)->text, key) && k < yaml_count(yaml_at(unsure, i));
             k++)
            VEC_PUSH(arena, &pass->unsure_ops, yaml_at(yaml_at(unsure, i), k)->text);
    const char *role = yaml_get_text(curated("option-roles"), key);
    pass->never_fails |= text_equal(role, "never-fails");
    if (text_equal(role, "idles"))
        pass->only_dialects = ",";
    else if (text_equal(role, "lists-dialects") && !pass->only_dialects)
        pass->only_dialects = text_format(arena, ",%s,", step_option_value(arena, step, key));
}

// An unknown pass gets no tables.
static PassEffects *load(const Step *step) {
    PassEffects *pass = NEW(arena_permanent(), PassEffects);
    const Yaml *entry = measured(step->name), *notes = yaml_get(curated("passes"), step->name);
    pass->pass = text_copy(arena_permanent(), step->name);
    pass->unreached = yaml_get(entry, "unreached");
    pass->reasons = yaml_get(notes, "why");
    pass->habits = habits_in(entry) | habits_in(notes);
    for (size_t i = 0; i < step->option_count; i++)
        follow_option(pass, step, step->options[i].key);
    add_notes(pass, step, notes);
    if (entry || notes || index_lists("idle-passes", step->name)) {
        if (yaml_get(notes, "includes"))
            add_tables(&pass->tables, step, measured(yaml_get_text(notes, "includes")));
        add_tables(&pass->tables, step, entry);
        add_tables(&pass->tables, step, notes);
        add_tables(&pass->firsts, step, yaml_get(notes, "first"));
    }
    return pass;
}

PassEffects *effects_of(const Step *step) {
    static Map passes;
    static Buffer key;
    passes.arena = key.arena = arena_permanent();
    key.length = 0;
    buffer_add(&key, step->name);
    for (size_t i = 0; i < step->option_count; i++)
        buffer_format(&key, " %s=%s", step->options[i].key,
                      step->options[i].value ? step->options[i].value : "true");
    PassEffects *pass = map_get(&passes, (Str){buffer_text(&key), key.length});
    if (!pass) {
        pass = load(step);
        map_put(&passes, (Str){key.data, key.length}, pass);
    }
    return pass->tables.count && !step->is_opaque ? pass : NULL;
}

PassEffects *effects_of_folding(void) { return effects_of(&(Step){.name = "_folding"}); }

static bool passes_over(const PassEffects *pass, const OpInfo *op) {
    const size_t length = strcspn(op->name, ".");
    for (const char *at = pass->only_dialects; at && *at; at++)
        if (strchr(",{ ", *at) && !strncmp(at + 1, op->name, length) &&
            strchr(",} ", at[1 + length]))
            return false;
    return pass->only_dialects != NULL;
}

static void read_rules(const PassEffects *pass, const OpInfo *op, Effects *effects) {
    for (size_t at = pass->firsts.count; at > 0; at--)
        effects_parse(pass->firsts.items[at - 1], op->name, effects);
    size_t at = pass->tables.count;
    while (at > 0 && !effects_parse(pass->tables.items[at - 1], op->name, effects))
        at--;
    if (!at && yaml_any_matches(pass->unreached, op->name))
        VEC_PUSH(arena_permanent(), effects, (Effect){.stays = SHARE_SOMETIMES});
    VEC_EACH(effect, effects)
        effect->fails = pass->never_fails ? SHARE_NEVER : effect->fails;
}

const Effects *effects_on(PassEffects *pass, const OpInfo *op) {
    while (pass->seen.count <= op->number)
        VEC_PUSH(arena_permanent(), &pass->seen, NULL);
    if (!pass->seen.items[op->number]) {
        Effects *effects = NEW(arena_permanent(), Effects);
        if (!passes_over(pass, op))
            read_rules(pass, op, effects);
        pass->seen.items[op->number] = effects;
    }
    return pass->seen.items[op->number];
}

const char *effects_reason(const PassEffects *pass, const char *op) {
    for (size_t i = 0; i < yaml_count(pass->reasons); i++)
        if (text_matches(yaml_key(pass->reasons, i)->text, op))
            return yaml_at(pass->reasons, i)->text;
    return NULL;
}

const Effect *effect_on(PassEffects *pass, const OpInfo *op, Traits traits) {
    const Effects *effects = effects_on(pass, op);
    VEC_EACH(effect, effects)
        if ((traits & effect->with) == effect->with && !(traits & effect->without))
            return effect;
    return NULL;
}

bool effects_may_omit(PassEffects *pass, const OpInfo *op, Traits traits, const OpInfo *made) {
    const Effect *effect = pass->optional ? effect_on(pass->optional, op, traits) : NULL;
    for (size_t i = 0; effect && made != op && i < effect->creates.count; i++)
        if (text_matches(effect->creates.items[i].op->name, made->name))
            return true;
    return false;
}

Texts effects_ops(Arena *arena, const PassEffects *pass) {
    Texts ops = {0};
    VEC_EACH(table, &pass->tables) {
        for (size_t i = 0; i < yaml_count(*table); i++) {
            const char *key = yaml_text(yaml_key(*table, i));
            texts_add_once(arena, &ops, str_copy(arena, (Str){key, strcspn(key, "(")}));
        }
    }
    texts_sort(&ops);
    return ops;
}

static void add_product(Creations *products, Creation made) {
    VEC_EACH(known, products)
        if (known->op == made.op && known->traits == made.traits)
            return;
    VEC_PUSH(arena_permanent(), products, made);
}

const Creations *effects_products(PassEffects *pass) {
    if (pass->products)
        return pass->products;
    Creations *products = NEW(arena_permanent(), Creations);
    const Texts names = effects_ops(arena_permanent(), pass);
    VEC_EACH(name, &names) {
        const OpInfo *op = effects_op(*name);
        VEC_EACH(effect, effects_on(pass, op))
            VEC_EACH(made, &effect->creates)
                if (made->op != op)
                    add_product(products, *made);
    }
    return pass->products = products;
}

bool effect_lowers(const Effect *effect, const OpInfo *op) {
    if (!effect || effect->stays != SHARE_NEVER || effect->fails == SHARE_ALWAYS)
        return false;
    VEC_EACH(created, &effect->creates) {
        const bool is_foreign = text_ends_with(created->op->name, ".*") && !created->op->is_final;
        if (is_foreign || (created->op == op && !op->is_final &&
                           !(effect->with & ~created->traits & ~created->inherited)))
            return false;
    }
    return true;
}

static void add_steps(Steps *steps, const char *pass, const Yaml *entry) {
    const Yaml *variants = yaml_get(entry, "options");
    VEC_PUSH(arena_permanent(), steps, step_new(arena_permanent(), pass, NULL));
    for (size_t i = 0; i < yaml_count(variants); i++)
        VEC_PUSH(arena_permanent(), steps,
                 step_with_options(pass, yaml_text(yaml_key(variants, i))));
}

const Steps *effects_steps(void) {
    static Steps steps;
    if (steps.count)
        return &steps;
    for (const EmbeddedFile *file = EMBEDDED_FILES; file < EMBEDDED_FILES + EMBEDDED_FILE_COUNT;
         file++) {
        if (!embedded_is_in(file, FOLDER))
            continue;
        const char *name = file->source->path + strlen(FOLDER);
        if (*name != '_')
            add_steps(&steps, str_copy(arena_permanent(), (Str){name, strcspn(name, ".")}),
                      file->yaml);
    }
    const Yaml *notes = curated("passes");
    for (size_t i = 0; i < yaml_count(notes); i++)
        if (yaml_get(yaml_at(notes, i), "ops") && !measured(yaml_text(yaml_key(notes, i))))
            add_steps(&steps, yaml_text(yaml_key(notes, i)), yaml_at(notes, i));
    return &steps;
}

static bool lowers(PassEffects *pass, const OpInfo *op, const Traits *traits) {
    if (traits)
        return effect_lowers(effect_on(pass, op, *traits), op);
    const Effects *effects = effects_on(pass, op);
    VEC_EACH(effect, effects)
        if (effect_lowers(effect, op) && !(effect->with & TRAIT(CONSTANT)))
            return true;
    return false;
}

Steps effects_lowering(Arena *arena, const char *op, const Traits *traits) {
    const Steps *all = effects_steps();
    Steps found = {0};
    VEC_EACH(step, all) {
        const bool is_listed = found.count && text_equal(VEC_LAST(&found).name, step->name);
        if (!is_listed && lowers(effects_of(step), effects_op(op), traits))
            VEC_PUSH(arena, &found, *step);
    }
    return found;
}
