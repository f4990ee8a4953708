// `--opt` with the real mlir-opt of three releases. Its `test-*` passes and its `test` dialect
// stand for a project's own, and so does the script testdata/toolchain/foo-opt.
#include "testing/testing.h"

#include <string.h>

#define TWO_SLIPS                                                                              \
    " -p '--convert-scf-to-cf --lower-affine --convert-vector-to-llvm --convert-func-to-llvm " \
    "--reconcile-unrealized-casts'"
#define TO_LLVM                                                                \
    "--convert-vector-to-llvm --convert-arith-to-llvm --convert-func-to-llvm " \
    "--reconcile-unrealized-casts"
#define LONG_TIMEOUT " --timeout 600"

#define IN_COPY(commands)                      \
    test_shell_in_copy("testdata/toolchain/*", \
                       text_format(arena_permanent(), "exec 2>&1; %s", commands))

TEST(check_names_each_cause_in_an_older_release) {
    const Ran ran = IN_COPY("passlint check loop.mlir --opt mlir-opt-16" TWO_SLIPS LONG_TIMEOUT);
    assert_ran(ran, 1, "error[misordered-conversion]");
    assert_contains(ran.out, "add `convert-memref-to-llvm`");
    assert_contains(ran.out, "loop.mlir:4:3");
    assert_contains(ran.out, "2 errors");
}

TEST(the_tool_takes_what_fix_builds_for_it) {
    const Ran ran =
        IN_COPY("passlint fix loop.mlir --opt mlir-opt-16 >built.yaml" LONG_TIMEOUT "; "
                "sed '/^verified/,$d' built.yaml >a.passlint.yaml && mlir-opt-16 loop.mlir "
                "--pass-pipeline=\"$(passlint import a.passlint.yaml --as text)\" | "
                "mlir-translate-16 --mlir-to-llvmir");
    assert_ran(ran, 0, "define void @main()");
}

TEST(a_repair_is_run_where_the_linked_mlir_can_read_it) {
    const Ran ran =
        IN_COPY("PASSLINT_OPT=mlir-opt-19 passlint fix loop.mlir" TWO_SLIPS LONG_TIMEOUT);
    assert_ran(ran, 0, "output:\n  3\nverified: matches");
    assert_null(strstr(ran.out, "convert-arith-to-llvm")); // only needed from MLIR 20 on
}

TEST(explain_shows_the_steps_of_the_tool) {
    const Ran ran =
        IN_COPY("passlint explain scan.mlir --opt mlir-opt-19 -p '" TO_LLVM "'" LONG_TIMEOUT);
    assert_contains(ran.out, "1 convert-vector-to-llvm");
    assert_contains(ran.out, "func.func(test-vector-scan-lowering)");
    assert_contains(ran.out, "verified: matches");
}

TEST(repair_finds_the_pass_for_a_dialect_of_the_tool) {
    const Ran ran = IN_COPY("passlint fix own.mlir --opt ./foo-opt" LONG_TIMEOUT);
    assert_ran(ran, 0, "passes:\n  - test-legalize-patterns\n");
    assert_contains(ran.out, "output:\n  7\nverified: matches");
    assert_null(strstr(ran.out, "- convert-to-llvm"));
}

TEST(a_pass_of_the_tool_can_be_misordered) {
    assert_ran(IN_COPY("passlint check scan.mlir --opt mlir-opt -p '--convert-vector-to-llvm "
                       "--test-vector-scan-lowering --convert-arith-to-llvm --convert-ub-to-llvm "
                       "--convert-func-to-llvm --reconcile-unrealized-casts'" LONG_TIMEOUT),
               1, "error[misordered-conversion]");
}

TEST(names_and_options_are_those_of_the_tool) {
    const Ran ran = IN_COPY("passlint check --opt ./foo-opt --format concise "
                            "-p 'builtin.module(cse,test-legalize-paterns,foo-tile)'");
    assert_ran(ran, 1, "`foo-opt` does not have `cse`");
    assert_contains(ran.out, "`test-legalize-paterns`");
    assert_contains(ran.out, "there is no pass called `foo-tile`");
    assert_ran(IN_COPY("passlint check --opt mlir-opt-19 -p "
                       "'builtin.module(func.func(test-loop-unrolling{unroll-factr=2}))'"),
               1, "unroll-factor");
    assert_ran(IN_COPY("passlint pass --opt ./foo-opt | grep -c -e '^cse ' -e ^test-legalize"), 0,
               "1\n");
}

TEST(a_crash_of_the_tool_is_a_finding) {
    assert_ran(IN_COPY("passlint check loop.mlir --opt mlir-opt-19 "
                       "-p 'builtin.module(cse,test-pass-crash)'" LONG_TIMEOUT),
               1, "`test-pass-crash`");
}

TEST(the_tool_judges_the_module) {
    assert_ran(IN_COPY("passlint check scan.mlir --opt mlir-opt-16"), 1, "scan.mlir:6:");
    assert_ran(
        IN_COPY("sed -i s/constant/constnt/ own.mlir; passlint check own.mlir --opt mlir-opt"), 1,
        "did you mean `arith.constant`");
}

// MLIR 16 has `arith.minf`, and other names for the attributes of `affine.for`.
TEST(module_rules_hold_for_every_release) {
    assert_ran(IN_COPY("passlint check freed.mlir --opt mlir-opt-16"), 1, "use-after-dealloc");
    assert_ran(IN_COPY("passlint check freed.mlir --opt mlir-opt"), 1, "use-after-dealloc");
}

TEST(a_run_line_is_skipped_only_without_the_tool) {
#define LIT                                                                                 \
    "{ echo '// RUN: foo-opt %s --test-legalize-patterns | FileCheck %s'; cat own.mlir; } " \
    ">t.mlir; "
    assert_ran(IN_COPY(LIT "passlint check t.mlir"), 0, "1 skipped");
    const Ran ran = IN_COPY(LIT "passlint check t.mlir --opt ./foo-opt");
    assert_ran(ran, 0, "Checked 1 input");
    assert_null(strstr(ran.out, "skipped"));
}

TEST(a_test_of_diagnostics_lets_a_pass_fail_without_one) {
#define FAILING(flag)                                                       \
    "echo '// RUN: mlir-opt %s --test-pass-failure " flag "' >>loop.mlir; " \
    "passlint check loop.mlir --opt mlir-opt-19"
    assert_ran(IN_COPY(FAILING("--verify-diagnostics")), 0, "Checked 1 input: no findings");
    assert_ran(IN_COPY(FAILING("")), 1, "`test-pass-failure`");
}

TEST(minimize_sees_which_passes_of_the_tool_are_idle) {
    assert_ran(IN_COPY("passlint fix loop.mlir --opt mlir-opt-19 --minimize --target none "
                       "-p '--lower-affine --convert-math-to-llvm'"),
               0, "\n+--lower-affine\n");
}

TEST(an_unfit_tool_is_trouble) {
    assert_ran(IN_COPY("passlint check loop.mlir --opt no-such-opt"), 2, "on the PATH");
    assert_ran(IN_COPY("PASSLINT_OPT=./loop.mlir passlint check loop.mlir"), 2,
               "PASSLINT_OPT: there is no program");
    assert_ran(IN_COPY("passlint check loop.mlir --opt true"), 2, "is not an MLIR `opt` tool");
    assert_ran(IN_COPY("passlint check loop.mlir --opt false"), 2, "exited with status 1");
    assert_ran(IN_COPY("passlint check loop.mlir --opt mlir-opt-16 --mlir 19"), 2,
               "is built on MLIR 16, but `--mlir` says 19");
}

TEST(only_the_user_names_a_program) {
    const Ran ran = IN_COPY("printf '#!/bin/sh\\ntouch started\\n' >bar-opt; chmod +x bar-opt; "
                            "echo '// RUN: ./bar-opt %s --cse' >>loop.mlir; "
                            "passlint check loop.mlir --opt mlir-opt-19; "
                            "PATH=.:$PATH passlint check loop.mlir --opt bar-opt; "
                            "passlint check loop.mlir --opt 'mlir-opt; ./bar-opt'; "
                            "printf 'version: 1\\nopt: ./bar-opt\\n' >passlint.yaml; "
                            "passlint check loop.mlir; test ! -e started");
    assert_ran(ran, 0, "there is no program `bar-opt` on the PATH");
    assert_contains(ran.out, "passlint.yaml:2:1");
}

TEST(no_pass_writes_a_file) {
    assert_ran(IN_COPY("for tool in mlir-opt-19 ./foo-opt; do passlint check loop.mlir --opt $tool "
                       "-p 'builtin.module(snapshot-op-locations{filename=written})'; done; "
                       "test ! -e written"),
               0, "Checked 1 input");
}

TESTS(RUN(check_names_each_cause_in_an_older_release), RUN(the_tool_takes_what_fix_builds_for_it),
      RUN(a_repair_is_run_where_the_linked_mlir_can_read_it),
      RUN(explain_shows_the_steps_of_the_tool),
      RUN(repair_finds_the_pass_for_a_dialect_of_the_tool),
      RUN(a_pass_of_the_tool_can_be_misordered), RUN(names_and_options_are_those_of_the_tool),
      RUN(a_crash_of_the_tool_is_a_finding), RUN(the_tool_judges_the_module),
      RUN(module_rules_hold_for_every_release), RUN(a_run_line_is_skipped_only_without_the_tool),
      RUN(minimize_sees_which_passes_of_the_tool_are_idle),
      RUN(a_test_of_diagnostics_lets_a_pass_fail_without_one), RUN(an_unfit_tool_is_trouble),
      RUN(only_the_user_names_a_program), RUN(no_pass_writes_a_file))
