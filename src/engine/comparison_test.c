#include "testing/testing.h"

#define TO_LLVM                                                                      \
    "--lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm " \
    "--reconcile-unrealized-casts"
#define VECTORIZED \
    "-p '--affine-super-vectorize=virtual-vector-size=4 --convert-vector-to-scf " TO_LLVM "'"
#define BUFFERIZE                                       \
    "one-shot-bufferize{bufferize-function-boundaries " \
    "function-boundary-type-conversion=identity-layout-map}"
#define LOOPS                                                                                      \
    "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-" \
    "to-llvm"
#define FINISH "convert-to-llvm,reconcile-unrealized-casts"
#define CPU "-p tensors-to-cpu"

#define IN_COPY(commands)                   \
    test_shell_in_copy("testdata/values/*", \
                       text_format(arena_permanent(), "exec 2>&1; %s", commands))

static Ran verify_text(const char *module, const char *flags) {
    return test_shell("passlint verify %s %s 2>&1", test_write(test_folder(), "m.mlir", module),
                      flags);
}

TEST(each_kind_of_argument_is_generated) {
    assert_ran(IN_COPY("passlint verify types.mlir " CPU), 0,
               "matches. It agrees with the reference on generated arguments for `scalars`, "
               "`vectors`, `strided` and `unranked`.");
}

TEST(sizes_agree_and_leave_a_remainder) {
    const Ran ran = IN_COPY("passlint verify sizes.mlir " CPU);
    assert_ran(ran, 0, "verified: matches");
    assert_contains(ran.out, "`--entry product --arg 37x6xf32 --arg 6x37xf32 --arg 37x37xf32`");
    assert_contains(ran.out, "`--entry blur --arg 39x39xf32 --arg 3x3xf32 --arg 37x37xf32`");
    assert_contains(ran.out, "`--entry scale --arg 37 --arg 37xf32`");
    assert_contains(ran.out, "`--entry fixed --arg 16385x128xf32 --arg 16385x128xf32`");
}

TEST(no_size_is_chosen_to_hide_a_remainder) {
    const Ran ran = IN_COPY("passlint verify whole-vectors.mlir " CPU);
    assert_ran(ran, 1, "error[out-of-bounds]");
    assert_contains(ran.out, "`--entry whole --arg 37xf32 --arg 37xf32`");
    assert_ran(IN_COPY("passlint verify whole-vectors.mlir --arg 40xf32 --arg 40xf32 " CPU), 0,
               "verified: matches");
}

TEST(values_do_not_depend_on_the_calling_convention) {
    static const char *const ENDINGS[] = {
        "buffer-results-to-out-params{modify-public-functions}," LOOPS,
        LOOPS ",finalize-memref-to-llvm,convert-func-to-llvm{use-bare-ptr-memref-call-conv}"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        assert_ran(
            verify_text("func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {\n"
                        "%y = arith.mulf %x, %x : tensor<2x3xf32> return %y : tensor<2x3xf32> }",
                        text_format(arena_permanent(),
                                    "-p 'builtin.module(convert-elementwise-to-linalg," BUFFERIZE
                                    ",%s," FINISH ")'",
                                    ENDINGS[i])),
            0, "verified: matches");
}

TEST(a_miscompilation_is_found_with_no_flag) {
    const Ran ran = IN_COPY("passlint verify remainder.mlir " VECTORIZED);
    assert_ran(ran, 1, "error[wrong-output]");
    assert_contains(ran.out, "argument 0 at [6] is ");
    assert_contains(ran.out, "2 of 16 values differ, at worst by ");
}

TEST(an_integer_that_rounding_moves_is_no_miscompilation) {
    assert_ran(IN_COPY("passlint verify quantized.mlir -p '--math-expand-ops " TO_LLVM "'"), 0,
               "verified: runs. Not compared: in `quantize`, rounding may be why argument 1 at [");
}

TEST(private_functions_are_called_where_none_is_public) {
    assert_ran(verify_text("func.func private @f(%x: i8) -> i8 { return %x : i8 }", "-p to-llvm"),
               0, "on generated arguments for `f`");
}

TEST(the_comparison_can_be_turned_off) {
    assert_ran(IN_COPY("passlint verify remainder.mlir --no-cross-check " VECTORIZED), 0,
               "verified: runs.");
    assert_ran(IN_COPY("printf 'version: 1\\ncross-check: false\\n' > passlint.yaml\n"
                       "passlint verify remainder.mlir " VECTORIZED " && "
                       "passlint verify remainder.mlir --cross-check " VECTORIZED),
               1, "verified: runs.\n");
}

TEST(a_pipeline_may_be_the_reference) {
    assert_ran(
        verify_text("func.func @f(%x: i32) -> i32 { return %x : i32 }", "-p --convert-to-llvm"), 0,
        "matches. The pipeline is the reference itself.");
}

TEST(each_printed_value_has_its_own_tolerance) {
    assert_ran(IN_COPY("passlint verify printed.mlir -p '--lower-affine --convert-scf-to-cf "
                       "--convert-vector-to-llvm=reassociate-fp-reductions --convert-to-llvm'"),
               0, "matches. It agrees with the reference (floats within");
    assert_ran(IN_COPY("passlint verify printed.mlir " VECTORIZED), 1,
               "line 3 is `101.5`, not `100.5`");
}

TEST(each_result_has_its_own_tolerance) {
    const char *const script =
        "passlint verify precisions.mlir -p vector-to-cpu --arg 1 --arg 1 %s";
    Arena *arena = arena_permanent();
    assert_ran(IN_COPY(text_format(arena, script, "--expect 258 --expect 256")), 0,
               "verified: matches");
    assert_ran(IN_COPY(text_format(arena, script, "--expect 256 --expect 256.25")), 1,
               "result 1 is 256, not 256.25");
    assert_ran(IN_COPY(text_format(arena, script, "--expect 256 --expect 256.25 --rtol 1e-3")), 0,
               "verified: matches");
    assert_ran(IN_COPY(text_format(arena, script, "--expect 258 --expect 256 --rtol 0 --atol 1")),
               1, "result 0 is 256, not 258");
}

TEST(what_proves_nothing_does_not_match) {
    assert_ran(verify_text("func.func @f(%x: f32) -> f32 { %z = arith.subf %x, %x : f32\n"
                           "%n = arith.divf %z, %z : f32 return %n : f32 }",
                           CPU),
               0, "runs. Not compared: in `f`, all of result 0 is NaN");
    assert_ran(verify_text("func.func @f(%x: memref<4xf32>) { return }", CPU), 0,
               "runs. Not compared: it gives no value");
    assert_ran(
        verify_text(
            "func.func @f(%x: tensor<0xf32>) -> tensor<0xf32> { return %x : tensor<0xf32> }", CPU),
        0, "runs. Not compared: it gives no value");
    assert_ran(verify_text("func.func @f() -> memref<4xf32> { %m = memref.alloc() : memref<4xf32>\n"
                           "return %m : memref<4xf32> }",
                           CPU),
               0, "result 0 of `f` holds memory that nothing wrote");
}

TEST(only_a_failure_that_no_choice_explains_is_a_finding) {
    assert_ran(
        verify_text("func.func @f(%x: i32) -> i32 { %c = arith.constant 77 : i32\n"
                    "%ok = arith.cmpi eq, %x, %c : i32 cf.assert %ok, \"77\" return %x : i32 }",
                    CPU),
        0, "compiles. Not run: `f` fails on each kind of generated arguments");
    assert_ran(
        verify_text("func.func @f(%x: memref<?xf32>) -> f32 { %c0 = arith.constant 0 : index\n"
                    "%n = memref.dim %x, %c0 : memref<?xf32>\n"
                    "%v = memref.load %x[%n] : memref<?xf32> return %v : f32 }",
                    CPU),
        1, "error[out-of-bounds]");
}

TEST(the_reference_decomposes_what_has_no_pass) {
    assert_ran(
        IN_COPY("passlint verify decomposed.mlir -p 'builtin.module(transform-preload-library{"
                "transform-library-paths='$PWD'/"
                "decompose.schedule.mlir},transform-interpreter," BUFFERIZE "," LOOPS "," FINISH
                ")'"),
        0, "verified: matches");
}

TEST(kernels_reach_their_arguments) {
    assert_ran(IN_COPY("passlint verify kernel.mlir -p kernels-to-nvvm"), 0, "verified: matches");
    assert_ran(IN_COPY("passlint verify kernel.mlir -p kernels-to-rocdl"), 0, "verified: matches");
    assert_ran(IN_COPY("passlint verify sizes.mlir --entry product -p loops-to-nvvm"), 0,
               "verified: matches");
}

#define SAVED \
    "passlint verify double.mlir " CPU " --arg 2x3xf32 --arg 21 --save-results out >/dev/null\n"

TEST(saved_results_can_be_expected) {
    assert_ran(IN_COPY(SAVED
                       "echo 'version: 1\ninputs: [double.mlir]\npasses: [cse]\n"
                       "verify: {args: [\"@out/arg0.npy\", 21], expect: [out/result0.npy, 42], "
                       "rtol: 0, atol: 0}' > s.passlint.yaml\n"
                       "passlint verify s.passlint.yaml " CPU),
               0, "verified: matches.");
    assert_ran(IN_COPY(SAVED "passlint verify double.mlir " CPU " --arg @out/arg0.npy --arg 21 "
                             "--expect @out/arg0.npy --expect @out/result1.npy"),
               1, "6 of 6 values differ");
}

TEST(values_that_do_not_fit_name_both_sides) {
    static const char *const CASES[][2] = {
        {"--arg 2x3xf32", "`double` takes 2 arguments (tensor<?x3xf32>, i32), and 1 is given"},
        {"--arg 2x4xf32 --arg 1",
         "argument 0 of `double` is `tensor<?x3xf32>`, and `2x4xf32` has another"},
        {"--arg 2x3xf32 --arg 1.5",
         "argument 1 of `double` is `i32`, and `1.5` is not such an integer"},
        {"--arg @out/result1.npy --arg 1", "`tensor<?x3xf32>`, and `@out/result1.npy` holds int32"},
        {"--expect @out/result0.npy",
         "`double` gives 2 results (tensor<?x3xf32>, i32), and 1 is expected"},
        {"--arg @double.mlir --arg 1", "cannot read `double.mlir`: it is not a .npy file"},
    };
    const char *folder = test_folder();
    test_shell("cp testdata/values/double.mlir %s && cd %s && " SAVED, folder, folder);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_ran(
            test_shell("cd %s && passlint verify double.mlir " CPU " %s 2>&1", folder, CASES[i][0]),
            2, CASES[i][1]);
}

TESTS(RUN(each_kind_of_argument_is_generated), RUN(sizes_agree_and_leave_a_remainder),
      RUN(no_size_is_chosen_to_hide_a_remainder),
      RUN(values_do_not_depend_on_the_calling_convention),
      RUN(a_miscompilation_is_found_with_no_flag), RUN(the_comparison_can_be_turned_off),
      RUN(an_integer_that_rounding_moves_is_no_miscompilation),
      RUN(private_functions_are_called_where_none_is_public), RUN(a_pipeline_may_be_the_reference),
      RUN(each_printed_value_has_its_own_tolerance), RUN(each_result_has_its_own_tolerance),
      RUN(what_proves_nothing_does_not_match),
      RUN(only_a_failure_that_no_choice_explains_is_a_finding),
      RUN(the_reference_decomposes_what_has_no_pass), RUN(kernels_reach_their_arguments),
      RUN(saved_results_can_be_expected), RUN(values_that_do_not_fit_name_both_sides))
