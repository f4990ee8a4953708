// The flags of `passlint reduce`, and what it does to files.
#include "testing/testing.h"

#include <string.h>

#define REDUCE "passlint reduce secret.mlir -p math-expand-ops "
#define SCRIPT(body) "printf '#!/bin/sh\\n%s\\n' '" body "' > test.sh && chmod +x test.sh && "

#define IN_COPY(commands) test_shell_in_copy("testdata/reduce/secret.mlir", commands)

TEST(with_no_finding_it_says_so_and_writes_nothing) {
    const Ran ran =
        IN_COPY("echo 'func.func private @f()' > a.mlir; passlint reduce a.mlir -p cse --to out; "
                "echo status $?; ls");
    assert_ran(ran, 0, "there is no finding to reduce");
    assert_contains(ran.out, "status 2\na.mlir\nsecret.mlir\n");
    assert_ran(IN_COPY(REDUCE "--rule leftover-cast --to out"), 2,
               "`--rule` can pick `use-after-dealloc`");
    assert_ran(IN_COPY(REDUCE "--rule nope --to out"), 2, "there is no rule `nope`");
    assert_ran(IN_COPY(REDUCE), 2, "`reduce` needs `--to FOLDER`");
    assert_ran(IN_COPY("echo 'func.func @f(' > a.mlir; passlint reduce a.mlir -p cse --to out"), 2,
               "the module does not parse");
}

TEST(a_rule_picks_among_findings) {
    const Ran ran = IN_COPY(REDUCE "--rule use-after-dealloc --to out > log && cat out/*");
    assert_ran(ran, 0, "builtin.module()\n");
    assert_contains(ran.out, "passlint check input.mlir -p pipeline.txt\n");
    assert_null(strstr(ran.out, "ctlz"));
}

TEST(it_replaces_only_its_own_files) {
    assert_ran(IN_COPY("mkdir out && echo mine > out/notes && " REDUCE "--to out && " REDUCE
                       "--to out && cat out/notes && echo '// mine' >> out/input.mlir && " REDUCE
                       "--to out; echo status $?; tail -1 out/input.mlir"),
               0,
               "its `input.mlir` is not as `passlint reduce` left it\n   = help: name another "
               "folder\nstatus 2\n// mine\n");
    assert_ran(
        IN_COPY("echo mine > report.md; " REDUCE "--to .; echo status $?; cat report.md; ls"), 0,
        "status 2\nmine\nreport.md\nsecret.mlir\n");
    assert_ran(
        IN_COPY("mv secret.mlir input.mlir; passlint reduce input.mlir -p math-expand-ops --to ."),
        2, "its `input.mlir` is one of the inputs");
    assert_ran(IN_COPY(REDUCE "--to secret.mlir/out"), 2, "`secret.mlir` is no folder");
}

// The time is over before the first cut, so only `--anonymize` changes anything.
TEST(names_and_weights_are_stripped_however_late_it_is) {
    const Ran ran = IN_COPY(REDUCE "--anonymize --timeout 0.001 --to out");
    assert_ran(ran, 0, "its time ran out, so this is the smallest so far");
    const Ran files = IN_COPY(REDUCE "--anonymize --timeout 0.001 --to out > log && cat out/*");
    assert_contains(files.out, "cf.assert");
    assert_contains(files.out, "dense<1.000000e+00>");
    assert_null(strcasestr(files.out, "acme"));
    assert_null(strstr(files.out, "secret"));
}

TEST(weights_that_cannot_go_are_not_written) {
    const Ran ran = IN_COPY(SCRIPT("grep -q 7.31 $1") REDUCE
                            "--anonymize --test ./test.sh --to out; echo status $?; ls");
    assert_ran(ran, 0, "the finding depends on the values of 1 constant");
    assert_contains(ran.out, "status 2\nsecret.mlir\ntest.sh\n");
}

TEST(a_test_decides_in_place_of_a_finding) {
    static const char SMALLEST[] =
        "func.func @acme_forward(%arg0: i1) {\n  cf.assert %arg0, \"acme failed\"\n  return\n}\n";
    assert_ran(IN_COPY(SCRIPT(
                   "grep -q cf.assert $1 && grep -q cse $2") "passlint reduce secret.mlir -p "
                                                             "'sccp,cse,inline' "
                                                             "--test ./test.sh --to out > log && "
                                                             "cat out/input.mlir out/pipeline.txt"),
               0, text_format(arena_permanent(), "%sbuiltin.module(cse)\n", SMALLEST));
    assert_ran(IN_COPY(SCRIPT("! grep -q cf.assert $1") REDUCE "--test ./test.sh --to out"), 0,
               SMALLEST);
    assert_ran(IN_COPY(REDUCE "--test false --to out"), 2, "and on an empty module too");
    assert_ran(IN_COPY(REDUCE "--test ./none --to out"), 2, "there is no program `./none`");
}

// The test itself presses Ctrl-C, once the first op has gone.
TEST(ctrl_c_keeps_the_smallest_so_far) {
    const Ran ran = IN_COPY(
        SCRIPT("grep -q cf.assert $1 || exit 1; grep -q ctlz $1 && exit; test -e once && ! test -e "
               "twice && touch twice && "
               "kill -INT $(cat pid); touch once") "sh -c 'echo $$ > pid; exec " REDUCE
                                                   "-j1 --test ./test.sh --to out' && ls out");
    assert_ran(ran, 0, "it was interrupted, so this is the smallest so far");
    assert_contains(ran.out, "cf.assert");
    assert_contains(ran.out, "input.mlir\npipeline.txt\nreport.md\n");
    assert_null(strstr(ran.out, "ctlz"));
}

TEST(the_users_tool_runs_the_passes_and_the_command) {
    const Ran ran = IN_COPY("ln -s $(command -v mlir-opt) my-opt && passlint reduce secret.mlir -p "
                            "'cse,math-expand-ops' "
                            "--opt ./my-opt --anonymize --to out");
    assert_ran(ran, 0, "finding: `math-expand-ops` crashed (Segmentation fault)");
    assert_contains(ran.out, "to 4 lines and 1 pass\ncommand: my-opt input.mlir");
}

TEST(a_pass_that_hangs_is_not_waited_for_again) {
    const Ran ran =
        test_shell("passlint reduce testdata/run/long-loop.mlir --pass-timeout 1 --max-memory 2000 "
                   "-p 'cse,func.func(affine-loop-unroll{unroll-factor=-1})' --to %s",
                   test_folder());
    assert_ran(ran, 0, "finding: `affine-loop-unroll` does not end");
    assert_contains(ran.out, "and 1 pass\ncommand: timeout 1 ");
}

TEST(the_debugger_reduces_the_edited_pair) {
    const Ran ran = IN_COPY(
        "printf '%s\\n' 'insert math-expand-ops' 'reduce out' 'reduce out' 'reduce out' reduce | "
        "passlint explain -i secret.mlir -p cse | grep -c 'written: out/report.md'; cat "
        "out/pipeline.txt");
    assert_ran(ran, 0, "3\nbuiltin.module(math-expand-ops)\n");
}

TEST(a_crash_names_the_command) {
    assert_ran(IN_COPY("passlint check secret.mlir -p math-expand-ops"), 1,
               "`passlint reduce` shrinks this");
}

TESTS(RUN(with_no_finding_it_says_so_and_writes_nothing), RUN(a_rule_picks_among_findings),
      RUN(it_replaces_only_its_own_files), RUN(names_and_weights_are_stripped_however_late_it_is),
      RUN(weights_that_cannot_go_are_not_written), RUN(a_test_decides_in_place_of_a_finding),
      RUN(ctrl_c_keeps_the_smallest_so_far), RUN(the_users_tool_runs_the_passes_and_the_command),
      RUN(a_pass_that_hangs_is_not_waited_for_again), RUN(the_debugger_reduces_the_edited_pair),
      RUN(a_crash_names_the_command))
