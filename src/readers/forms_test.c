// Seeded properties of random pipelines: every form gives back what was printed, and takes any
// edit.
#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"
#include "pipeline/print.h"
#include "readers/forms.h"
#include "readers/reader.h"
#include "readers/writing/commit.h"
#include "readers/writing/rewrite.h"
#include "testing/testing.h"

#define ARENA arena_permanent()

enum { ROUNDS = 300 };

static const char *const PATHS[] = {[FORM_SPEC] = "a.passlint.yaml",
                                    [FORM_TEXT] = "a.txt",
                                    [FORM_FLAGS] = "a.txt",
                                    [FORM_CPP] = "a.cpp"};

static const char *random_value(const OptionInfo *option) {
    static const char *const STRINGS[] = {"sm_80", "+ptx76", "a/b.c", "null", "{a b}", "x:y#z"};
    const Texts values = option_values(ARENA, option, RELEASE_LINKED);
    if (values.count)
        return values.items[test_random(values.count)];
    if (option->type == OPTION_BOOL)
        return (const char *[]){NULL, "true", "false"}[test_random(3)];
    if (option->type == OPTION_STRING)
        return STRINGS[test_random(COUNT_OF(STRINGS))];
    if (option->type == OPTION_PIPELINE)
        return "{cse,canonicalize{top-down=false}}";
    return text_format(ARENA, option->is_list ? "%zu,4" : "%zu", test_random(100));
}

static Step random_step(void) {
    static const char *const ANCHORS[] = {"func.func", "gpu.module", "gpu.func", "toy.func"};
    static Texts names;
    names = names.count ? names : catalog_names(ARENA);
    const char *name = "";
    while (!catalog_is_runnable(name))
        name = names.items[test_random(names.count)];
    const PassInfo *pass = catalog_find(name);
    Step step = step_new(ARENA, name, NULL);
    for (size_t i = 0; i < 2 && test_random(3) == 0; i++)
        step = step_nested(ARENA, step, step.depth, ANCHORS[test_random(COUNT_OF(ANCHORS))]);
    if (pass_nest(pass, RELEASE_LINKED))
        step = step_nested(ARENA, step, step.depth, pass_nest(pass, RELEASE_LINKED));
    VEC_EACH(option, &pass->options)
        if (releases_have(option->releases, RELEASE_LINKED) && test_random(3) == 0)
            step = step_with_option(ARENA, step, option->name, random_value(option));
    return step;
}

static const Pipeline *random_pipeline(void) {
    Pipeline *pipeline = pipeline_new(ARENA, (Span){0});
    for (size_t left = 2 + test_random(7); left; left--)
        pipeline_append(ARENA, pipeline, random_step());
    return pipeline;
}

// At least one step is left.
static const Pipeline *random_edit(const Pipeline *pipeline) {
    const size_t count = pipeline->steps.count, at = test_random(count);
    const Step step = random_step();
    switch (test_random(count > 1 ? 4 : 3)) {
    case 0:
        return pipeline_insert(ARENA, pipeline, test_random(count + 1), step);
    case 1:
        return pipeline_move(ARENA, pipeline, at, test_random(count));
    case 2:
        return pipeline_replace(ARENA, pipeline, at, &step, 1, NULL);
    default:
        return pipeline_remove(ARENA, pipeline, at, NULL);
    }
}

// The options in the catalog's order, and each value in one spelling.
static const char *meaning(const Pipeline *pipeline) {
    Pipeline *plain = pipeline_new(ARENA, (Span){0});
    VEC_EACH(step, &pipeline->steps) {
        const PassInfo *pass = catalog_find(step->name);
        Step copy = *step;
        copy.option_count = 0;
        for (size_t i = 0; pass && i < pass->options.count; i++) {
            const char *key = pass->options.items[i].name;
            if (step_option(step, key))
                copy = step_with_option(ARENA, copy, key, step_option_value(ARENA, step, key));
        }
        assert_int_equal(copy.option_count, step->option_count);
        assert_false(step->is_opaque);
        pipeline_append(ARENA, plain, copy);
    }
    return pipeline_print(ARENA, plain);
}

static Pair read_back(const Source *source, const Pipeline *expected) {
    Map files = {.arena = ARENA};
    Diagnostics errors = {.arena = ARENA};
    const Founds founds = reading_run((Reading){ARENA, &errors, .files = &files},
                                      reader_for(source, read_pasted), source);
    const char *found = founds.count == 1 ? meaning(founds.items->pair.pipeline) : "nothing";
    if (errors.count || !text_equal(found, meaning(expected)))
        fail_msg("%s\nreads as %s\nand not as %s", source->text, found, meaning(expected));
    return founds.count ? founds.items->pair : (Pair){0};
}

static Pair printed_and_read(const Pipeline *pipeline, Form form) {
    const char *text = pipeline_print_as(ARENA, pipeline, TARGET_UNSTATED, form);
    if (form == FORM_CPP)
        text = text_format(ARENA, "mlir::PassManager pm(&context);\n%s", text);
    return read_back(source_new(ARENA, PATHS[form], str_of(text)), pipeline);
}

TEST(printing_then_reading_gives_the_pipeline_back) {
    test_seed(1);
    for (size_t round = 0; round < ROUNDS; round++) {
        const Pipeline *pipeline = random_pipeline();
        for (size_t form = 0; form < COUNT_OF(PATHS); form++)
            printed_and_read(pipeline, (Form)form);
    }
}

TEST(any_edits_can_be_written_into_any_form) {
    test_seed(2);
    for (size_t round = 0; round < ROUNDS * COUNT_OF(PATHS); round++) {
        const Pair pair = printed_and_read(random_pipeline(), (Form)(round % COUNT_OF(PATHS)));
        const Source *source = pair.home->source;
        const Pipeline *edited = pair.pipeline;
        for (size_t left = 1 + test_random(3); left; left--)
            edited = random_edit(edited);
        const Rewrite rewrite = rewrite_pipeline(ARENA, &pair, edited);
        if (rewrite.obstacle)
            fail_msg("%s\ncannot become %s", source->text, pipeline_print(ARENA, edited));
        read_back(source_edited(ARENA, source, &rewrite.edits), edited);
    }
}

TEST(an_option_with_no_value_is_spelt_out_in_a_spec) {
    const Pipeline *pipeline = pipeline_from_text(
        ARENA, "canonicalize{top-down},toy-inline{eager},nvvm-attach-target{features}");
    assert_string_equal(pipeline_print_as(ARENA, pipeline, TARGET_UNSTATED, FORM_SPEC),
                        "version: 1\npasses:\n"
                        "  - canonicalize: {top-down: true}\n"
                        "  - toy-inline: {eager: true}\n"
                        "  - nvvm-attach-target: {features: \"\"}\n");
}

TESTS(RUN(printing_then_reading_gives_the_pipeline_back),
      RUN(any_edits_can_be_written_into_any_form),
      RUN(an_option_with_no_value_is_spelt_out_in_a_spec))
