#include "testing/testing.h"

#include <string.h>

#define NVVM "-p 'builtin.module(gpu-lower-to-nvvm-pipeline{cubin-chip=sm_70})'"
#define TO_LLVM "-p 'builtin.module(convert-vector-to-llvm,convert-to-llvm)'"

#define IN_COPY(commands) test_shell_in_copy("testdata/run/*", commands)

TEST(a_spec_with_expected_output_matches) {
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --format json"), 0,
               "\"verified\": \"matches\"");
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --no-run"), 0, "verified: compiles");
}

TEST(the_level_is_that_of_the_pipeline_as_written) {
    const Ran ran = IN_COPY("passlint verify forever.mlir -p 'builtin.module(convert-to-lvm)'");
    assert_ran(ran, 1, "error[unknown-pass]");
    assert_contains(ran.out, "verified: none");
    assert_null(strstr(ran.out, "pass-failure"));
}

TEST(verifying_nothing_is_trouble) {
    assert_ran(IN_COPY("passlint verify squares.mlir 2>&1"), 2, "needs both a module and a pipe");
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --entry mian 2>&1"), 2,
               "the entry point `mian` is not in the module");
}

TEST(what_is_emitted_is_taken_by_the_stock_tools) {
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --emit mlir && "
                       "mlir-translate --mlir-to-llvmir squares.lowered.mlir"),
               0, "define i32 @main()");
    assert_ran(IN_COPY("mkdir out && passlint verify squares.passlint.yaml --emit llvm "
                       "--emit-to out && llvm-as out/squares.ll"),
               0, "saved as out/squares.ll");
    assert_ran(IN_COPY("passlint verify tanh.mlir " NVVM " --emit ptx >/dev/null; cat tanh.ptx"), 0,
               ".target sm_70");
}

TEST(what_is_emitted_can_be_piped) {
    const Ran ran = IN_COPY(
        "passlint verify squares.passlint.yaml --emit llvm --emit-to - | llvm-as | llvm-dis");
    assert_ran(ran, 0, "define i32 @main()");
    assert_contains(ran.err, "output:\n  1\n  4\n  9\n  14\nverified: matches");
}

TEST(emit_never_overwrites_an_input) {
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --emit mlir --emit-to "
                       "./squares.mlir 2>&1; status=$?; grep -q scf.for squares.mlir && "
                       "exit $status"),
               2, "it is one of the inputs");
    assert_ran(IN_COPY("passlint verify squares.passlint.yaml --emit ptx"), 0,
               "there is no device code");
}

TEST(a_gpu_program_comes_with_its_runner_command) {
    const Ran ran = IN_COPY("passlint verify tanh.mlir " NVVM " --no-run");
    assert_contains(ran.out, "mlir-opt tanh.mlir --pass-pipeline=");
    assert_contains(ran.out, "mlir-runner -O0 -e main --entry-point-result=void");
    assert_contains(ran.out, "libmlir_cuda_runtime.so");
}

TEST(memory_that_was_never_written_is_the_modules_fault) {
    const Ran ran =
        IN_COPY("passlint verify unwritten.mlir --cross-check -p '--cse "
                "--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts'");
    assert_null(strstr(ran.out, "wrong-output"));
    assert_ran(ran, 1, "error[uninitialized-read]");
}

// A function of the user's own may well be linked in under its wrapper's name.
TEST(a_wrapper_that_the_runtime_lacks_is_an_error) {
    const char *const script =
        "echo 'func.func private @%s() func.func @main() { call @%s() : () -> () return }' > "
        "a.mlir\n"
        "passlint verify a.mlir -p '--llvm-request-c-wrappers --convert-to-llvm'";
    Arena *arena = arena_permanent();
    assert_ran(IN_COPY(text_format(arena, script, "printNewline", "printNewline")), 1,
               "calls `_mlir_ciface_printNewline`, but the runtime has only `printNewline`");
    assert_ran(IN_COPY(text_format(arena, script, "mine", "mine")), 0, "linked in later");
}

TESTS(RUN(a_spec_with_expected_output_matches), RUN(the_level_is_that_of_the_pipeline_as_written),
      RUN(verifying_nothing_is_trouble), RUN(what_is_emitted_is_taken_by_the_stock_tools),
      RUN(what_is_emitted_can_be_piped), RUN(emit_never_overwrites_an_input),
      RUN(a_gpu_program_comes_with_its_runner_command),
      RUN(memory_that_was_never_written_is_the_modules_fault),
      RUN(a_wrapper_that_the_runtime_lacks_is_an_error))
