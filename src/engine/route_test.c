// The models of testdata/models/ get pipelines built from nothing, which are then held to what a
// caller needs by the checks of a run.
#include "testing/testing.h"

#include <string.h>

#define PATIENT " --timeout 300"

#define IN_COPY(commands) test_shell_in_copy("testdata/models/*.*", commands)

// No finding means no leak, no host memory in a kernel, and no launch that a device refuses.
static const char *assert_fit(const char *model, const char *flags) {
    const Ran ran =
        test_shell("passlint fix testdata/models/%s.mlir %s --as text" PATIENT, model, flags);
    assert_ran(ran, 0, "verified: matches");
    assert_null(strstr(ran.out, "warning["));
    assert_null(strstr(ran.out, "overwrites"));
    return ran.out;
}

TEST(cpu_pipelines_free_their_temporaries_and_keep_their_arguments) {
    static const char *const MODELS[] = {"carried", "helpers", "recursive", "unranked"};
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        const char *out = assert_fit(MODELS[i], "");
        assert_contains(out, "llvm-request-c-wrappers");
        assert_null(strstr(out, "edit:"));
    }
}

TEST(arguments_are_marked_where_no_order_of_passes_keeps_them) {
    static const char *const MODELS[] = {"sparse-accumulate", "printing"};
    for (size_t i = 0; i < COUNT_OF(MODELS); i++)
        assert_contains(assert_fit(MODELS[i], ""), "arguments of `forward` as not writable");
    assert_contains(assert_fit(MODELS[0], ""), "writable = false, acme.role = \"sum\"}");
}

TEST(temporaries_are_freed_beside_other_frees) {
    const char *out = assert_fit("sparse-square", "");
    assert_contains(out, "marks the buffers which are freed already");
    assert_null(strstr(out, "not writable"));
    assert_contains(assert_fit("scratch", "--arg 1.5 --arg 1"), "buffer-deallocation-pipeline");
}

TEST(a_sparse_program_needs_no_edit_and_keeps_its_own_frees) {
    assert_null(strstr(assert_fit("../pipelines/sparse-to-cpu", ""), "edit:"));
    assert_null(strstr(assert_fit("../pipelines/sparse-own-frees-to-cpu", ""), "edit:"));
}

// The values are stated, since the reference has the same schedule.
TEST(a_global_keeps_what_is_stored_in_it) {
    assert_fit("stateful", "--arg 2 --expect 1 --expect 3 --expect 3 --expect 2");
    assert_contains(assert_fit("stateful", "--target nvvm"), "matches (PTX");
    const Ran ran = test_shell("passlint verify testdata/models/stateful.mlir -p tensors-to-cpu");
    assert_ran(ran, 1, "error[wrong-output]");
    assert_contains(ran.out, "warning[lost-global-value]");
    assert_fit("stateful", "-p tensors-to-cpu --arg 2 --expect 1 --expect 3 --expect 3 --expect 2");
}

TEST(only_functions_that_libm_has_are_called) { assert_fit("bert-block", ""); }

TEST(kernels_reach_every_buffer) {
    assert_contains(assert_fit("carried", "--target nvvm"), "mgpuMemAlloc");
    assert_contains(assert_fit("helpers", "--target rocdl"), "mgpuMemHostRegister");
}

// Its conversion leaves ops with no location, and the emulator wants one for each call.
TEST(quantized_tosa_runs_on_the_emulator) { assert_fit("int8-convnet", "--target nvvm"); }

TEST(what_is_hard_to_lower_in_a_kernel_leaves_the_model_on_the_device) {
    const char *out = assert_fit("lookup", "--target rocdl");
    assert_contains(out, "keeps it on the host if it holds `cf.assert`");
    assert_contains(out, "a kernel calls `__ocml_tanh_f32`");
    assert_contains(assert_fit("vectorized", "--target nvvm"), "matches (PTX");
    assert_contains(assert_fit("fused-tiles", "--target nvvm"), "matches (PTX");
    out = assert_fit("branching", "--target nvvm");
    assert_contains(out, "matches (PTX");
    assert_null(strstr(out, "copy-before-write"));
}

TEST(a_launch_fits_at_any_size) {
    assert_contains(assert_fit("dynamic-rows", "--target nvvm --arg 3x70000xf32"),
                    "iterator_interchange = [1, 0]");
}

TEST(loops_of_one_rank_need_no_edit) {
    const char *out = assert_fit("strided-loop", "--target nvvm");
    assert_contains(out, "parallel-loop-tile-sizes=256");
    assert_null(strstr(out, "edit:"));
}

TEST(a_sum_that_is_called_parallel_does_not_race) {
    assert_contains(assert_fit("mislabelled", "--target nvvm"), "gpu-module-to-binary");
}

TEST(a_saved_pair_is_taken_by_the_stock_tools_and_the_input_stays) {
    const Ran ran = IN_COPY(
        "cp attention.mlir before && passlint fix attention.mlir --target nvvm --save-module "
        "edited.mlir --save-pipeline passes.txt" PATIENT " >report && cmp attention.mlir before && "
        "! grep '^[+@]' report && grep -c ^edit: report && "
        "mlir-opt edited.mlir --pass-pipeline=\"$(cat passes.txt)\" | mlir-translate "
        "--mlir-to-llvmir "
        "| grep -c 'define.*_mlir_ciface_forward' && "
        "passlint verify edited.mlir -p passes.txt --deny-warnings");
    assert_ran(ran, 0, "5\n1\nverified: matches");
}

TEST(a_saved_module_is_not_edited_again) {
    assert_ran(
        IN_COPY("mlir-opt attention.mlir --emit-bytecode -o attention.mlirbc && "
                "passlint fix attention.mlirbc --save-module once.mlir" PATIENT " && "
                "passlint fix once.mlir --save-module twice.mlir" PATIENT
                " && cmp once.mlir twice.mlir"),
        0,
        "edit: add a schedule that decomposes `linalg.softmax`, `linalg.pack` and `linalg.unpack`");
}

TEST(only_a_pair_that_works_is_saved_and_never_over_its_input) {
    assert_ran(IN_COPY("passlint fix mislabelled.mlir --arg 1 --arg 0 --expect 7 --save-module "
                       "out.mlir" PATIENT "; test $? = 1 && test ! -e out.mlir"),
               0, "error[wrong-output]");
    assert_ran(IN_COPY("passlint fix mislabelled.mlir --save-module mislabelled.mlir" PATIENT), 2,
               "error[bad-input]");
}

TEST(c_calls_what_is_emitted) {
    assert_ran(
        IN_COPY("passlint fix helpers.mlir --emit object" PATIENT " >/dev/null && "
                "passlint verify helpers.mlir -p tensors-to-cpu --emit header >/dev/null && "
                "cc -Wall -Werror -fsanitize=leak call_helpers.c helpers.o -o call && ./call"),
        0, "argument 6, copy 6, labels 3 -4, middle 1.5 2.75, less 0, one 1.5\n");
}

TEST(what_c_cannot_call_is_left_out_of_the_header) {
    const Ran ran = IN_COPY(
        "echo 'func.func @wide(%v: vector<4xf32>) { return } func.func @odd(%x: i32) -> i1 {"
        "%y = arith.trunci %x : i32 to i1 return %y : i1 }' >two.mlir && "
        "passlint verify two.mlir -p to-llvm --emit header && cat two.h");
    assert_ran(ran, 0, "`wide` is not declared");
    assert_contains(ran.out, "bool _mlir_ciface_odd(int32_t arg0);");
}

TESTS(RUN(cpu_pipelines_free_their_temporaries_and_keep_their_arguments),
      RUN(arguments_are_marked_where_no_order_of_passes_keeps_them),
      RUN(temporaries_are_freed_beside_other_frees),
      RUN(a_sparse_program_needs_no_edit_and_keeps_its_own_frees),
      RUN(a_global_keeps_what_is_stored_in_it), RUN(only_functions_that_libm_has_are_called),
      RUN(kernels_reach_every_buffer), RUN(quantized_tosa_runs_on_the_emulator),
      RUN(what_is_hard_to_lower_in_a_kernel_leaves_the_model_on_the_device),
      RUN(a_launch_fits_at_any_size), RUN(loops_of_one_rank_need_no_edit),
      RUN(a_sum_that_is_called_parallel_does_not_race),
      RUN(a_saved_pair_is_taken_by_the_stock_tools_and_the_input_stays),
      RUN(a_saved_module_is_not_edited_again),
      RUN(only_a_pair_that_works_is_saved_and_never_over_its_input), RUN(c_calls_what_is_emitted),
      RUN(what_c_cannot_call_is_left_out_of_the_header))
