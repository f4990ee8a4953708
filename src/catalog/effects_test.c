#include "base/embedded.h"
#include "catalog/catalog.h"
#include "catalog/effects.h"
#include "catalog/op_registry.h"
#include "pipeline/parse.h"
#include "testing/testing.h"

#include <string.h>

static PassEffects *effects_named(const char *text) {
    return effects_of(pipeline_from_text(arena_permanent(), text)->steps.items);
}

static bool lowers(const char *pass, const char *name, Traits traits) {
    const OpInfo *op = effects_op(name);
    return effect_lowers(effect_on(effects_named(pass), op, traits), op);
}

static const Yaml *yaml_of(const char *text) {
    Diagnostics errors = {.arena = arena_permanent()};
    return yaml_parse(errors.arena, source_new(errors.arena, "", str_of(text)), &errors);
}

TEST(a_rule_is_read_with_its_traits_and_doubts) {
    const Yaml *table = yaml_of("a.b(tensor,!dynamic): fails? stays c.d(index,=strided) e.f?\n"
                                "a.bc: goes\n");
    Effects effects = {0};
    assert_true(effects_parse(table, "a.b", &effects));
    assert_int_equal(effects.count, 1);
    const Effect *effect = effects.items;
    assert_string_equal(effect_condition(arena_permanent(), effect), "tensor, not dynamic");
    assert_int_equal(effect->fails, SHARE_SOMETIMES);
    assert_int_equal(effect->stays, SHARE_ALWAYS);
    assert_int_equal(effect->creates.count, 2);
    const Creation *made = effect->creates.items;
    assert_ptr_equal(made[0].op, effects_op("c.d"));
    assert_true(made[0].traits == TRAIT(INDEX) && made[0].inherited == TRAIT(STRIDED));
    assert_true(made[0].is_sure && !made[1].is_sure);
    assert_false(effects_parse(table, "a", &(Effects){0}));
}

TEST(traits_change_the_answer) {
    assert_true(lowers("convert-linalg-to-loops", "linalg.matmul", TRAIT(MEMREF)));
    assert_false(lowers("convert-linalg-to-loops", "linalg.matmul", TRAIT(TENSOR)));
    assert_true(lowers("gpu-to-llvm", "gpu.alloc", TRAIT(GPU_TOKEN)));
    assert_true(lowers("gpu-to-llvm", "gpu.alloc", TRAIT(HOST_SHARED)));
    assert_false(lowers("gpu-to-llvm", "gpu.alloc", TRAIT(GPU_TOKEN) | TRAIT(HOST_SHARED)));
    assert_false(lowers("gpu-to-llvm", "gpu.alloc", 0));
}

TEST(options_change_the_answer) {
    const Traits traits = TRAIT(TENSOR) | TRAIT(REGIONS);
    assert_false(lowers("one-shot-bufferize", "func.func", traits));
    assert_false(
        lowers("one-shot-bufferize{bufferize-function-boundaries=0}", "func.func", traits));
    assert_true(lowers("one-shot-bufferize{bufferize-function-boundaries}", "func.func", traits));
    assert_int_equal(effects_named("convert-vector-to-llvm{enable-amx}")->unsure_ops.count, 1);
    assert_int_equal(effects_named("convert-vector-to-llvm")->unsure_ops.count, 0);
}

TEST(an_op_has_its_converters) {
    const Steps steps = effects_lowering(arena_permanent(), "memref.subview", NULL);
    Texts names = {0};
    VEC_EACH(step, &steps)
        VEC_PUSH(arena_permanent(), &names, step->name);
    assert_true(texts_contain(&names, "expand-strided-metadata"));
    assert_false(texts_contain(&names, "finalize-memref-to-llvm"));
}

TEST(every_production_pass_is_measured_or_skipped_by_name) {
    const Yaml *skipped = yaml_get(yaml_of(test_read("testdata/probes/plan.yaml")), "skip");
    const Texts names = catalog_names(arena_permanent());
    size_t count = 0;
    VEC_EACH(name, &names) {
        const PassInfo *pass = catalog_find_in(*name, RELEASE_LINKED);
        if (!pass || pass->is_test || pass->expansion || yaml_any_matches(skipped, *name))
            continue;
        if (!effects_named(*name))
            fail_msg("%s is not measured: run ./dev effects", *name);
        count++;
    }
    assert_true(count > 200);
}

// The parser takes a misspelt trait for none, and a misspelt op for a new one.
static void assert_words_exist(const char *text) {
    for (const char *at = text; *at; at += strspn(at, " (,)?!=")) {
        const char *word = str_copy(arena_permanent(), (Str){at, strcspn(at, " (,)?")});
        const bool is_verb =
            text_equal(word, "stays") || text_equal(word, "goes") || text_equal(word, "fails");
        if (!is_verb && !trait_named(str_of(word)) && !text_ends_with(word, "*") &&
            !releases_have(op_releases(word), RELEASE_LINKED))
            fail_msg("`%s` in `%s` is no op and no trait", word, text);
        at += strlen(word);
    }
}

static void assert_rules_exist(const Yaml *rules) {
    for (size_t i = 0; i < yaml_count(rules); i++) {
        assert_words_exist(yaml_key(rules, i)->text);
        assert_words_exist(yaml_at(rules, i)->text);
    }
}

TEST(the_curated_rules_name_what_exists) {
    const Yaml *passes = yaml_get(embedded_yaml("rules/passes/effects.yaml"), "passes");
    assert_true(yaml_count(passes) > 0);
    for (size_t i = 0; i < yaml_count(passes); i++) {
        assert_non_null(catalog_find_in(yaml_key(passes, i)->text, RELEASE_LINKED));
        const Yaml *entry = yaml_at(passes, i), *erased = yaml_get(entry, "may-erase");
        assert_rules_exist(yaml_get(entry, "ops"));
        assert_rules_exist(yaml_get(entry, "may-omit"));
        assert_rules_exist(yaml_get(entry, "adds"));
        assert_rules_exist(yaml_get(yaml_get(entry, "first"), "ops"));
        for (size_t k = 0; k < yaml_count(erased); k++)
            assert_words_exist(yaml_at(erased, k)->text);
    }
}

TESTS(RUN(a_rule_is_read_with_its_traits_and_doubts), RUN(traits_change_the_answer),
      RUN(options_change_the_answer), RUN(an_op_has_its_converters),
      RUN(every_production_pass_is_measured_or_skipped_by_name),
      RUN(the_curated_rules_name_what_exists))
