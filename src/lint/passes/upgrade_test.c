#include "testing/testing.h"

#define SOUND "func.func private @f()\n"
#define OLD_OP                         \
    "func.func @f(%a: f32) -> f32 {\n" \
    "  %m = arith.maxf %a, %a : f32\n  return %m : f32\n}\n"

// `release` is the configuration's, or NULL for none.
static const char *project(const char *release, const char *command, const char *module) {
    Arena *arena = arena_permanent();
    const char *folder = test_folder();
    if (release)
        test_write(folder, "passlint.yaml", text_format(arena, "version: 1\nmlir: %s\n", release));
    test_write(folder, "a.mlir", text_format(arena, "// RUN: %s %%s\n%s", command, module));
    return folder;
}

static Ran check(const char *release, const char *command, const char *module) {
    return test_shell("cd %s && passlint check", project(release, command, module));
}

TEST(what_another_release_accepts_is_a_warning) {
    const Ran ran = check(NULL, "acme-opt --cse --finalizing-bufferize", SOUND);
    assert_ran(ran, 0, "warning[deprecated-pass]");
    assert_contains(ran.out, "state it with `mlir:`");
    assert_ran(check(NULL, "acme-opt --cse", OLD_OP), 0, "warning[removed-op]");
    assert_ran(check(NULL, "acme-opt --affine-loop-unroll", SOUND), 0, "warning[wrong-nesting]");
    assert_ran(check(NULL, "acme-opt --canonicalize=brand-new=1", SOUND), 0,
               "warning[bad-pass-option]");
}

TEST(a_pass_that_does_not_end_is_a_note_and_is_not_waited_for) {
    const Ran ran =
        check(NULL, "acme-opt -p 'builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))'",
              test_read("testdata/run/long-loop.mlir"));
    assert_ran(ran, 0, "note[pass-failure]");
    assert_contains(ran.out, "`--pass-timeout`");
}

TEST(what_every_release_rejects_is_an_error) {
    assert_ran(check(NULL, "acme-opt --canonicalize=max-iteration=1", SOUND), 1,
               "error[bad-pass-option]");
    assert_ran(check(NULL, "acme-opt -p 'builtin.module(affine-loop-unroll)'", SOUND), 1,
               "error[wrong-nesting]");
    assert_ran(check(NULL, "acme-opt --cse", "func.func @f() -> i1 {\n  return %x : i1\n}\n"), 1,
               "error[invalid-module]");
}

TEST(a_stated_release_settles_it) {
    assert_ran(check("22", "acme-opt --finalizing-bufferize", SOUND), 1, "error[deprecated-pass]");
    assert_ran(check("19.1.7", "acme-opt --cse --finalizing-bufferize", SOUND), 0, "no findings");
    assert_ran(check("17", "mlir-opt --cse", OLD_OP), 0, "no findings");
    assert_ran(check("latest", "mlir-opt --cse", SOUND), 2, "a release from 14 on, or `newer`");
    assert_ran(
        test_shell("cd %s && passlint check --mlir 22", project("17", "mlir-opt --cse", OLD_OP)), 1,
        "error[removed-op]");
}

TEST(a_newer_release_lacks_what_has_gone) {
    assert_ran(check("newer", "mlir-opt --finalizing-bufferize", SOUND), 1,
               "error[deprecated-pass]");
    assert_ran(check("newer", "mlir-opt --cse", OLD_OP), 1, "error[removed-op]");
    assert_ran(check("newer", "mlir-opt --brand-new-pass", SOUND), 0, "1 skipped");
    assert_ran(check("23", "mlir-opt --cse", "arith.brand_new\n"), 0, "warning[invalid-module]");
}

TEST(the_stock_tool_is_the_projects_only_where_it_pins_llvm) {
    const char *folder = project(NULL, "mlir-opt --cse", OLD_OP);
    assert_ran(test_shell("cd %s && passlint check", folder), 1, "error[removed-op]");
    test_write(folder, ".gitmodules", "[submodule \"llvm\"]\n\tpath = llvm\n");
    assert_ran(test_shell("cd %s && passlint check", folder), 0, "warning[removed-op]");
}

TEST(a_build_or_a_wheel_also_gives_a_project_its_own_release) {
    const char *built = project(NULL, "mlir-opt --cse", OLD_OP), *python = test_folder();
    test_write(built, "CMakeLists.txt", "find_package(MLIR REQUIRED CONFIG)\n");
    assert_ran(test_shell("cd %s && passlint check", built), 0, "warning[removed-op]");
    test_write(python, "a.py",
               "import mlir\nPassManager.parse('builtin.module(func-bufferize)')\n");
    assert_ran(test_shell("cd %s && passlint check", python), 1, "error[deprecated-pass]");
    test_write(python, "pyproject.toml", "dependencies = [\"mlir-python-bindings==19.0\"]\n");
    assert_ran(test_shell("cd %s && passlint check", python), 0, "warning[deprecated-pass]");
}

TEST(fix_leaves_what_the_projects_release_may_need) {
    const char *folder = project(NULL, "acme-opt --canonicalise --finalizing-bufferize", OLD_OP);
    assert_ran(
        test_shell("cd %s && passlint fix --write --unsafe-fixes a.mlir >/dev/null; cat a.mlir",
                   folder),
        0, "// RUN: acme-opt --canonicalize --finalizing-bufferize %s\n" OLD_OP);
}

TEST(init_asks_the_tool_or_says_how) {
    const char *folder = project(NULL, "acme-opt --cse", SOUND);
    assert_ran(test_shell("cd %s && passlint init && rm passlint.yaml", folder), 0,
               "`acme-opt --version`");
    assert_ran(
        test_shell("cd %s && mkdir bin && ln -s \"$(command -v mlir-opt-19)\" bin/acme-opt && "
                   "PATH=$PWD/bin:$PATH passlint init && cat passlint.yaml",
                   folder),
        0, "\nmlir: 19\n");
}

TESTS(RUN(what_another_release_accepts_is_a_warning),
      RUN(a_pass_that_does_not_end_is_a_note_and_is_not_waited_for),
      RUN(what_every_release_rejects_is_an_error), RUN(a_stated_release_settles_it),
      RUN(a_newer_release_lacks_what_has_gone),
      RUN(the_stock_tool_is_the_projects_only_where_it_pins_llvm),
      RUN(a_build_or_a_wheel_also_gives_a_project_its_own_release),
      RUN(fix_leaves_what_the_projects_release_may_need), RUN(init_asks_the_tool_or_says_how))
