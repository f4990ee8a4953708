// Seeded properties of `fix` on files and folders: built-in pipelines with slips, in each form.
#include "pipeline/edit.h"
#include "readers/forms.h"
#include "readers/pair.h"
#include "testing/testing.h"

#define ARENA arena_permanent()
#define FIX "passlint fix --no-run --timeout 300 "

enum { ROUNDS = 12 };

static const char *const NAMES[] = {"to-llvm", "tensors-to-cpu", "kernels-to-nvvm"};

static const char *const FILES[] = {[FORM_SPEC] = "p.passlint.yaml",
                                    [FORM_TEXT] = "p.txt",
                                    [FORM_FLAGS] = "p.txt",
                                    [FORM_CPP] = "p.cpp"};

static const Pipeline *with_slip(const Pipeline *pipeline) {
    const size_t count = pipeline->steps.count, at = test_random(count);
    if (test_random(2))
        return pipeline_remove(ARENA, pipeline, at, NULL);
    return pipeline_move(ARENA, pipeline, at, test_random(2) ? 0 : count - 1);
}

static Pair builtin(const char *name) {
    return pipeline_named(ARENA, name, "", (Span){0}, false, &(Diagnostics){.arena = ARENA});
}

TEST(a_fix_checks_clean_and_a_second_one_changes_nothing) {
    size_t repaired = 0;
    test_seed(3);
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *name = NAMES[round % COUNT_OF(NAMES)];
        const Form form = (Form)(round % COUNT_OF(FILES));
        const Pair pair = builtin(name);
        const char *slipped =
            pipeline_print_as(ARENA, with_slip(with_slip(pair.pipeline)), pair.target, form);
        const char *path = test_write(test_folder(), FILES[form], slipped);
        const char *arguments = text_format(ARENA, "testdata/pipelines/%s.mlir --target %s -p '%s'",
                                            name, target_name(pair.target), path);
        const Ran first = test_shell(FIX "--write %s", arguments);
        const char *fixed = test_read(path);
        const Ran checked = test_shell("passlint check %s", arguments);
        if (first.status || checked.status)
            fail_msg("%s\n%s\n%s", slipped, first.out, checked.out);
        assert_contains(test_shell(FIX "--write %s", arguments).out, "no edit is needed");
        assert_string_equal(test_read(path), fixed);
        repaired += !text_equal(fixed, slipped);
    }
    assert_true(repaired > ROUNDS / 2);
}

TEST(the_number_of_jobs_never_changes_the_output) {
    const char *folder = test_folder();
    test_seed(4);
    for (size_t round = 0; round < ROUNDS / 2; round++) {
        const char *name = NAMES[round % COUNT_OF(NAMES)];
        const Pair pair = builtin(name);
        const char *spec =
            pipeline_print_as(ARENA, with_slip(with_slip(pair.pipeline)), pair.target, FORM_SPEC);
        test_shell("cp testdata/pipelines/%s.mlir '%s'", name, folder);
        test_write(folder, text_format(ARENA, "%zu.passlint.yaml", round),
                   text_format(ARENA, "%sinputs: %s.mlir\n", spec, name));
    }
    const char *const commands[] = {"passlint check --timeout 300", FIX "--format json"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Ran alone = test_shell("%s -j1 '%s'", commands[i], folder);
        assert_contains(alone.out, "-conversion");
        assert_string_equal(test_shell("%s -j4 '%s'", commands[i], folder).out, alone.out);
    }
}

TESTS(RUN(a_fix_checks_clean_and_a_second_one_changes_nothing),
      RUN(the_number_of_jobs_never_changes_the_output))
