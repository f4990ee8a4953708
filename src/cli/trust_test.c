// What docs/trust.md promises, tried from outside. Each script has a TMPDIR of its own.
#include "testing/testing.h"

#define TO_LLVM "-p 'builtin.module(convert-to-llvm)'"

// `start` leaves a program that never ends running, with the ids of the three processes in $first,
// $job and $program. `leftovers` names what remains of them.
static const char PRELUDE[] =
    "mkdir tmp; export TMPDIR=$PWD/tmp\n"
    "child() { for try in $(seq 1200); do pgrep -P $1 && return; sleep 0.05; done; }\n"
    "start() {\n"
    "  env --default-signal passlint verify $RUN/forever.mlir --run-timeout 120 " TO_LLVM
    " >out 2>&1 &\n"
    "  first=$!; job=$(child $first); program=$(child $job)\n"
    "  for try in $(seq 1200); do [ -d tmp/*/run-$program ] && break; sleep 0.05; done\n"
    "}\n"
    "leftovers() { ls tmp; ps -o stat=,comm= -p $first,$job,$program | grep -v ^Z; }\n";

static Ran script(const char *commands) {
    return test_shell("RUN=$PWD/testdata/run; cd %s\n%s%s", test_folder(), PRELUDE, commands);
}

TEST(a_signal_leaves_no_process_and_no_file) {
    assert_string_equal(script("for signal in INT TERM HUP; do\n"
                               "  start; kill -$signal $first; wait $first; echo $?; leftovers\n"
                               "done")
                            .out,
                        "130\n143\n129\n");
}

TEST(a_killed_worker_is_reported) {
    Ran ran = script("start; kill -KILL $job; wait $first; echo status $?; leftovers; cat out");
    assert_contains(ran.out, "status 2\nerror");
    assert_contains(ran.out, "was killed from outside");
    ran = script("start; kill -KILL $program; wait $first; echo status $?; leftovers; cat out");
    assert_contains(ran.out, "status 1\nerror[run-failure]: the program was killed from outside");
}

TEST(a_closed_pipe_is_quiet) {
    const Ran ran = script("mkfifo pipe; (exec <pipe) & exec 5>pipe; wait\n"
                           "passlint verify $RUN/squares.passlint.yaml >&5; ls tmp");
    assert_string_equal(ran.out, "");
    assert_string_equal(ran.err, "");
}

TEST(check_does_not_run_the_program) {
    assert_int_equal(script("timeout 120 passlint check $RUN/forever.mlir " TO_LLVM).status, 0);
}

TEST(a_pass_writes_no_file) {
    assert_string_equal(
        script("for pass in 'snapshot-op-locations{filename=a}' snapshot-op-locations "
               "\"composite-fixed-point-pass{pipeline='snapshot-op-locations{filename=b}'}\"; do\n"
               "  passlint check $RUN/forever.mlir -p \"builtin.module($pass)\" >/dev/null 2>&1\n"
               "  echo $?\n"
               "done; ls . tmp")
            .out,
        "0\n0\n1\n.:\ntmp\n\ntmp:\n");
}

// The stock tool shows that the stand-in for ptxas would be started.
TEST(a_pass_starts_no_tool) {
    assert_string_equal(
        script("mkdir -p kit/bin; printf '#!/bin/sh\\ntouch %s/started\\n' $PWD > kit/bin/ptxas\n"
               "chmod +x kit/bin/ptxas\n"
               "to_binary=\"gpu-module-to-binary{format=bin toolkit=$PWD/kit}\"\n"
               "lower='gpu-kernel-outlining,nvvm-attach-target,gpu.module(convert-gpu-to-nvvm)'\n"
               "for pass in \"$to_binary\" \"composite-fixed-point-pass{pipeline='$to_binary'}\"\n"
               "do\n"
               "  pipeline=\"builtin.module($lower,reconcile-unrealized-casts,$pass)\"\n"
               "  passlint check $RUN/tanh.mlir -p \"$pipeline\" >/dev/null 2>&1\n"
               "  [ -e started ] && echo passlint\n"
               "  mlir-opt $RUN/tanh.mlir --pass-pipeline=\"$pipeline\" >/dev/null 2>&1\n"
               "  rm started && echo mlir-opt\n"
               "done")
            .out,
        "mlir-opt\nmlir-opt\n");
}

TEST(it_works_or_refuses_under_a_limit_on_address_space) {
#ifdef __SANITIZE_ADDRESS__
    skip(); // the sanitizer reserves terabytes
#endif
    assert_contains(script("ulimit -v 1000000; passlint verify $RUN/squares.passlint.yaml").out,
                    "verified: matches");
    const Ran ran =
        script("ulimit -v 1000000; echo 'func.func @f() { %v = arith.constant dense<[0, 1]> : "
               "tensor<2xi64> return }' > small.mlir; passlint check small.mlir >/dev/null 2>&1 "
               "|| exit 9; truncate -s 900M large.mlir; passlint check large.mlir 2>&1");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.out, "memory");
}

TESTS(RUN(a_signal_leaves_no_process_and_no_file), RUN(a_killed_worker_is_reported),
      RUN(a_closed_pipe_is_quiet), RUN(check_does_not_run_the_program), RUN(a_pass_writes_no_file),
      RUN(a_pass_starts_no_tool), RUN(it_works_or_refuses_under_a_limit_on_address_space))
