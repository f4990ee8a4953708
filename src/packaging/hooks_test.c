// The hooks for an installed passlint, under the real pre-commit and git.
#include "testing/testing.h"

static const char *folder;

// In the scratch repository. Git gives a hook's output on standard error.
static Ran in_repository(const char *commands) {
    return test_shell("cd '%s/project' && export HOME='%s' PRE_COMMIT_HOME='%s/cache' && "
                      "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE && { %s; } 2>&1",
                      folder, folder, folder, commands);
}

static void set_up(const char *hook) {
    folder = test_folder();
    test_write(folder, ".gitconfig", "[user]\nname = test\nemail = test@localhost\n");
    test_shell("mkdir '%s/hooks' '%s/project' && cp .pre-commit-hooks.yaml '%s/hooks' && "
               "cp -R testdata/project '%s/examples'",
               folder, folder, folder, folder);
    const Ran ran = in_repository(text_format(
        arena_permanent(),
        "(cd ../hooks && git init -q && git add -A && git commit -qm hooks && git tag v1.0) && "
        "git init -q && cp ../examples/count.mlir . && cp ../examples/sound.* a.passlint.yaml && "
        "echo \"repos: [{repo: $HOME/hooks, rev: v1.0, hooks: [{id: %s, verbose: true}]}]\" "
        ">.pre-commit-config.yaml && pre-commit install && git add -A && git commit -qm first",
        hook));
    assert_contains(ran.out, "Passed");
    assert_int_equal(ran.status, 0);
}

TEST(stops_a_bad_commit_and_lets_a_good_one_pass) {
    set_up("passlint");
    const Ran bad = in_repository("cp ../examples/broken.* a.passlint.yaml && git commit -qam bad");
    assert_int_equal(bad.status, 1);
    assert_contains(bad.out, "error[missing-conversion]");
    assert_int_equal(
        in_repository("passlint fix --write && echo '#' >>a.passlint.yaml && git commit -qam good")
            .status,
        0);
}

TEST(applies_the_fix_and_then_passes) {
    set_up("passlint-fix");
    const Ran bad = in_repository(
        "cp ../examples/broken.* b.passlint.yaml && git add -A && git commit -qm bad");
    assert_int_equal(bad.status, 1);
    assert_contains(bad.out, "files were modified by this hook");
    assert_contains(in_repository("cat b.passlint.yaml").out, "  - convert-scf-to-cf\n");
    assert_int_equal(in_repository("git commit -qam good").status, 0);
}

TEST(a_changed_module_checks_the_specs_that_list_it) {
    set_up("passlint");
    const Ran ran =
        in_repository("echo 'func.func @f(%a: memref<4xf32>) { linalg.copy ins(%a : memref<4xf32>) "
                      "outs(%a : memref<4xf32>) return }' >>count.mlir && git commit -qam bad");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "--> a.passlint.yaml:");
}

TEST(a_changed_spec_checks_those_that_include_it) {
    set_up("passlint");
    assert_int_equal(
        in_repository("sed -i 's/- convert-scf-to-cf/- include: part.yaml/' a.passlint.yaml && "
                      "echo '{version: 1, passes: [convert-scf-to-cf]}' >part.yaml && "
                      "git add -A && git commit -qm good")
            .status,
        0);
    const Ran ran =
        in_repository("sed -i s/convert-scf-to-cf/cse/ part.yaml && git commit -qam bad");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "error[missing-conversion]");
}

TEST(other_files_print_nothing) {
    set_up("passlint");
    const Ran ran =
        in_repository("echo text >notes.md && echo 'a: [' >other.yaml && echo 'int a;' >a.c && "
                      "passlint check --changed notes.md other.yaml a.c");
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.out, "");
    assert_int_equal(in_repository("git add -A && git commit -qm other").status, 0);
}

TESTS(RUN(stops_a_bad_commit_and_lets_a_good_one_pass), RUN(applies_the_fix_and_then_passes),
      RUN(a_changed_module_checks_the_specs_that_list_it),
      RUN(a_changed_spec_checks_those_that_include_it), RUN(other_files_print_nothing))
