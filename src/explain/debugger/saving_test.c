#include "testing/testing.h"

#define SPEC "norm.passlint.yaml"

static const char *folder;

static int copy_examples(void **state) {
    (void)state;
    folder = test_folder();
    return test_shell("cp testdata/examples/norm.* testdata/explain/*.mlir '%s'", folder).status;
}

static Ran debug(const char *arguments, const char *commands) {
    return test_shell("cd '%s' && printf '%s' | passlint explain -i %s", folder, commands,
                      arguments);
}

static const char *file(const char *name) {
    return test_read(text_format(arena_permanent(), "%s/%s", folder, name));
}

TEST(writes_back_in_the_style_of_the_file) {
    assert_int_equal(debug(SPEC, "move 1 after 2\ninsert cse last\nsave\n").status, 0);
    assert_contains(file(SPEC), "  - expand-strided-metadata\n  - lower-affine\n");
    assert_contains(file(SPEC), "  - cse\nverify: {expect: norm.out}\n");
    assert_contains(test_shell("passlint verify '%s/" SPEC "'", folder).out, "verified: matches");
}

TEST(saves_again_and_after_undo) {
    const Ran ran = debug(SPEC, "fix\nsave\nsave\ndrop 3\nsave\nundo\nundo\nsave\n");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "The files already hold this.");
    assert_string_equal(file(SPEC), test_read("testdata/examples/" SPEC));
}

TEST(writes_nothing_unless_asked) {
    assert_contains(debug(SPEC, "fix\n").out, "Not saved: builtin.module(expand-strided-metadata,");
    assert_string_equal(file(SPEC), test_read("testdata/examples/" SPEC));
}

TEST(new_files_hold_what_the_stock_tools_take) {
    assert_int_equal(debug(SPEC, "fix\nsave p.txt\nsave p.yaml\ngoto 2\nsave two.mlir\n").status,
                     0);
    assert_int_equal(test_shell("cd '%s' && mlir-opt two.mlir --pass-pipeline=\"$(cat p.txt)\" | "
                                "mlir-translate --mlir-to-llvmir | grep -q @main && "
                                "passlint check norm.mlir -p p.yaml",
                                folder)
                         .status,
                     0);
}

TEST(overwrites_no_other_file) {
    const Ran ran = debug(SPEC, "save norm.mlir\nsave no/such.yaml\n");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.out, "`norm.mlir` is there already");
    assert_contains(ran.out, "cannot write `no/such.yaml`");
    assert_string_equal(file("norm.mlir"), test_read("testdata/examples/norm.mlir"));
}

TEST(keeps_a_change_that_was_made_meanwhile) {
    const Ran ran =
        test_shell("cd '%s' && { echo 'save marker'; until [ -e marker ]; do sleep 0.1; "
                   "done; echo '# mine' >>" SPEC "; printf 'fix\nsave\n'; } | "
                   "passlint explain -i " SPEC,
                   folder);
    assert_contains(ran.out, "it has changed since passlint read it");
    assert_contains(file(SPEC), "# mine\n");
}

TEST(saves_a_fix_to_the_module) {
    test_write(folder, "old.yaml", "version: 1\ninputs: [old.mlir]\npasses: [convert-to-llvm]\n");
    assert_contains(debug("old.yaml", "fix\nsave\n").out, "written: old.mlir");
    assert_contains(file("old.mlir"), "vector.broadcast");
}

#define IN_A_COPY(name) cmocka_unit_test_setup(name, copy_examples)

TESTS(IN_A_COPY(writes_back_in_the_style_of_the_file), IN_A_COPY(saves_again_and_after_undo),
      IN_A_COPY(writes_nothing_unless_asked), IN_A_COPY(new_files_hold_what_the_stock_tools_take),
      IN_A_COPY(overwrites_no_other_file), IN_A_COPY(keeps_a_change_that_was_made_meanwhile),
      IN_A_COPY(saves_a_fix_to_the_module))
