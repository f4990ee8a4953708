// The built-in pipelines are held to what a caller needs by the checks of a run. No warning means
// no leak.
#include "testing/testing.h"

#include <string.h>

#define MODELS "testdata/models/*.* testdata/pipelines/*.mlir"
#define COUNT_UNLESS_FALLEN_BACK "grep -c dialect-filter"

static void assert_fit(const char *arguments) {
    const Ran ran = test_shell("passlint verify --deny-warnings %s", arguments);
    assert_ran(ran, 0, "verified: matches");
    assert_null(strstr(ran.out, "overwrites"));
}

TEST(tensor_arguments_stay_and_temporaries_go) {
    assert_fit("testdata/models/recursive.mlir -p tensors-to-cpu");
    assert_fit("testdata/models/carried.mlir -p tensors-to-cpu");
    assert_fit("testdata/targets/emitc/tensor-add.mlir -p tensors-to-c");
}

TEST(a_tensor_is_reshaped_to_a_computed_shape) {
    assert_ran(
        test_shell(
            "echo 'func.func @f(%%x: tensor<6xi32>, %%n: index) -> tensor<?x?xi32> { "
            "%%c3 = arith.constant 3 : index %%s = tensor.from_elements %%n, %%c3 : "
            "tensor<2xindex> "
            "%%y = tensor.reshape %%x(%%s) : (tensor<6xi32>, tensor<2xindex>) -> tensor<?x?xi32> "
            "return %%y : tensor<?x?xi32> }' | passlint verify - -p tensors-to-cpu --arg 6xi32 "
            "--arg 2"),
        0, "verified: matches");
}

TEST(the_checks_tell_a_pipeline_that_is_not_fit) {
    assert_ran(
        test_shell("passlint verify testdata/models/recursive.mlir -p tensors-in-place-to-cpu"), 0,
        "`forward` overwrites the tensor that is its argument 0");
    assert_ran(
        test_shell("passlint verify testdata/models/sparse-square.mlir -p sparse-own-frees-to-cpu"),
        0, "warning[pipeline-leak]");
}

TEST(sparse_tensors_are_freed_by_passes_or_as_the_module_says) {
    assert_fit("testdata/pipelines/sparse-to-cpu.mlir -p sparse-to-cpu");
    assert_fit("testdata/pipelines/sparse-own-frees-to-cpu.mlir -p sparse-to-cpu");
}

TEST(a_module_that_needs_the_fallback_gets_it_however_the_name_is_given) {
    static const char *const WAYS[] = {
        "passlint verify printing.mlir -p tensors-to-cpu",
        "passlint verify - -p tensors-to-cpu.yaml <printing.mlir",
        "echo 'passes: [cse, include: tensors-to-cpu]' >s.yaml; passlint verify printing.mlir -p "
        "s.yaml",
        "echo '{inputs: printing.mlir, passes: [include: tensors-to-cpu]}' >s.passlint.yaml; "
        "passlint verify s.passlint.yaml",
        "echo '{version: 1, pipeline: tensors-to-cpu}' >passlint.yaml; passlint verify "
        "printing.mlir",
        "passlint verify sparse-square.mlir -p sparse-to-cpu",
        "mlir-opt printing.mlir --emit-bytecode -o m.mlirbc; passlint verify m.mlirbc -p "
        "tensors-to-cpu",
        "mlir-opt sparse-square.mlir --emit-bytecode -o m.mlirbc; passlint verify m.mlirbc -p "
        "sparse-to-cpu",
    };
    for (size_t i = 0; i < COUNT_OF(WAYS); i++)
        assert_ran(test_shell_in_copy(MODELS, WAYS[i]), 0, "verified: matches");
}

TEST(an_argument_that_is_stored_in_a_global_arrives_there) {
    assert_ran(
        test_shell("echo 'ml_program.global private mutable @g(dense<0> : tensor<i32>) : "
                   "tensor<i32> func.func @f(%%x: tensor<i32>) -> tensor<i32> { "
                   "ml_program.global_store @g = %%x : tensor<i32> "
                   "%%y = ml_program.global_load @g : tensor<i32> return %%y : tensor<i32> }'"
                   " | passlint verify - -p tensors-to-cpu --arg 7 --expect 7"),
        0, "verified: matches");
}

TEST(a_long_line_is_searched_once_for_a_fallback) {
    assert_ran(test_shell("{ printf //; yes ' outs( dealloc_tensor' | head -200000 | tr -d '\\n'; "
                          "printf ')#\\nfunc.func @f() { return }'; } | "
                          "passlint check - -p sparse-to-cpu"),
               0, "no findings");
}

TEST(one_module_does_not_decide_for_another) {
    const Ran ran =
        test_shell_in_copy(MODELS, "passlint verify printing.mlir recursive.mlir -p tensors-to-cpu "
                                   "--format json | " COUNT_UNLESS_FALLEN_BACK);
    assert_string_equal(ran.out, "1\n");
}

TEST(import_gives_what_a_spec_is_verified_with) {
    const Ran ran = test_shell_in_copy(
        MODELS,
        "for m in printing recursive; do "
        "echo \"{inputs: $m.mlir, passes: [include: tensors-to-cpu]}\" >s.passlint.yaml; "
        "passlint import s.passlint.yaml --as text | tee p.txt | " COUNT_UNLESS_FALLEN_BACK "; "
        "mlir-opt $m.mlir --pass-pipeline=\"$(cat p.txt)\" -o out.mlir || exit; done");
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.out, "0\n1\n");
}

TEST(an_edit_beside_a_fallback_keeps_the_include) {
    assert_ran(test_shell_in_copy(MODELS,
                                  "echo 'passes: [canonicalise, include: tensors-to-cpu]' >s.yaml; "
                                  "passlint fix printing.mlir -p s.yaml --write; cat s.yaml"),
               0, "\npasses: [canonicalize, include: tensors-to-cpu]\n");
}

// Untiled, its grid would be too tall. The tiling that has no bounds drops turns of a strided loop.
TEST(loops_become_blocks_of_threads) {
    assert_fit("testdata/models/strided-loop.mlir -p loops-to-nvvm");
    assert_fit("testdata/targets/spirv/mapped-add.mlir -p loops-to-nvvm");
    assert_ran(test_shell("passlint verify testdata/pipelines/loops-to-nvvm.passlint.yaml --emit "
                          "ptx --emit-to - 2>&1"),
               0, ".maxntid 32, 8, 1");
}

TESTS(RUN(tensor_arguments_stay_and_temporaries_go), RUN(a_tensor_is_reshaped_to_a_computed_shape),
      RUN(the_checks_tell_a_pipeline_that_is_not_fit),
      RUN(sparse_tensors_are_freed_by_passes_or_as_the_module_says),
      RUN(a_module_that_needs_the_fallback_gets_it_however_the_name_is_given),
      RUN(an_argument_that_is_stored_in_a_global_arrives_there),
      RUN(a_long_line_is_searched_once_for_a_fallback), RUN(one_module_does_not_decide_for_another),
      RUN(import_gives_what_a_spec_is_verified_with),
      RUN(an_edit_beside_a_fallback_keeps_the_include), RUN(loops_become_blocks_of_threads))
