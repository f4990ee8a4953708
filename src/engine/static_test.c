// `--static` against the passes themselves, for each curated rule and a near miss of it.
#include "testing/testing.h"

#include <string.h>

#define TO_LLVM                                                                               \
    "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-" \
    "to-llvm,reconcile-unrealized-casts"
#define BUFFERIZE(options) "one-shot-bufferize{bufferize-function-boundaries " options "},"
#define FREE "buffer-deallocation-pipeline,"
#define TOSA "func.func(tosa-to-linalg-named,tosa-to-linalg),"
#define VECTORS \
    "convert-vector-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts"
#define PLAIN BUFFERIZE("function-boundary-type-conversion=identity-layout-map")
#define NO_LOOPS "convert-to-llvm,reconcile-unrealized-casts"
#define TO_KERNELS                                                                            \
    "canonicalize,cse,canonicalize,scf-forall-to-parallel,func.func(gpu-map-parallel-loops)," \
    "convert-parallel-loops-to-gpu,"                                                          \
    "convert-linalg-to-loops,gpu-kernel-outlining,expand-strided-metadata,lower-affine,"
#define TO_PTX                                                                                   \
    "gpu.module(convert-gpu-to-nvvm),nvvm-attach-target,gpu-to-llvm,reconcile-unrealized-casts," \
    "gpu-module-to-binary{format=llvm}"
#define SPARSIFY "sparsification-and-bufferization,sparse-storage-specifier-to-llvm,"

typedef struct {
    const char *module; // in testdata/static
    const char *pipeline;
    const char *rule; // NULL where it lowers; empty for any
} StaticCase;

static void assert_agree(const StaticCase *cases, size_t count) {
    for (const StaticCase *one = cases; one < cases + count; one++) {
        const char *target =
            strstr(one->pipeline, "nvvm") ? "nvvm --disable host-memory-on-device" : "cpu";
        for (size_t is_static = 0; is_static < 2; is_static++) {
            const Ran ran =
                test_shell("passlint check testdata/static/%s.mlir --target %s -p '%s' %s",
                           one->module, target, one->pipeline, is_static ? "--static" : "");
            const char *wanted = one->rule && *one->rule
                                     ? text_format(arena_permanent(), "error[%s]", one->rule)
                                     : "error[";
            if (one->rule ? !strstr(ran.out, wanted) : ran.status != 0)
                fail_msg("%s with %s%s gives:\n%s", one->module, one->pipeline,
                         is_static ? " --static" : "", ran.out);
        }
    }
}

TEST(what_bufferization_refuses_and_leaves) {
    static const StaticCase CASES[] = {
        {"fresh-yield", BUFFERIZE("") TO_LLVM, "option-mismatch"},
        {"fresh-yield", BUFFERIZE("allow-return-allocs-from-loops") TO_LLVM, NULL},
        {"updated-yield", BUFFERIZE("") TO_LLVM, NULL},
        {"updated-yield", BUFFERIZE("") FREE TO_LLVM, "missing-conversion"},
        {"updated-yield", BUFFERIZE("") FREE "convert-bufferization-to-memref," TO_LLVM, NULL},
        {"updated-yield", BUFFERIZE("test-analysis-only") TO_LLVM, "option-mismatch"},
        {"local-buffer", BUFFERIZE("") FREE TO_LLVM, NULL},
        {"local-buffer", BUFFERIZE("") FREE FREE TO_LLVM, "harmful-pass"},
        {"local-buffer", BUFFERIZE("") "convert-linalg-to-loops,convert-scf-to-cf," FREE TO_LLVM,
         "misordered-conversion"},
        {"tosa-matmul", BUFFERIZE("allow-unknown-ops") TO_LLVM, "missing-conversion"},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(what_tosa_refuses_and_leaves) {
    static const StaticCase CASES[] = {
        {"tosa-matmul", "tosa-to-linalg-pipeline," BUFFERIZE("") TO_LLVM, NULL},
        {"tosa-f64", "tosa-to-linalg-pipeline," BUFFERIZE("") TO_LLVM, "harmful-pass"},
        {"tosa-f64", TOSA BUFFERIZE("") TO_LLVM, NULL},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(what_vector_lowering_leaves) {
    static const StaticCase CASES[] = {
        {"transpose", VECTORS, "missing-conversion"},
        {"transposed-mask", "canonicalize," VECTORS, NULL},
        {"tensor-transfer", BUFFERIZE("") "convert-vector-to-scf," TO_LLVM, NULL},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(options_that_narrow_a_pass) {
    static const StaticCase CASES[] = {
        {"dynamic-call", "convert-func-to-llvm{use-bare-ptr-memref-call-conv}," TO_LLVM,
         "option-mismatch"},
        {"dynamic-call", "convert-to-llvm{filter-dialects=func,memref},reconcile-unrealized-casts",
         NULL},
        {"dynamic-call", "convert-to-llvm{filter-dialects=func,arith},reconcile-unrealized-casts",
         "option-mismatch"},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(what_is_not_certain_is_no_error) {
    static const StaticCase CASES[] = {
        {"branch-loop", "convert-func-to-llvm," FREE "convert-vector-to-llvm," TO_LLVM, NULL},
        {"parallel-in-affine",
         "async-parallel-for,async-to-async-runtime,convert-async-to-llvm,arith-expand," TO_LLVM,
         NULL},
        {"idle-loop", "canonicalize,convert-to-llvm", NULL},
        {"sparse-reshape", "sparsifier{enable-runtime-library=false}", NULL},
        {"sparse-sum", "sparsification-and-bufferization,sparse-storage-specifier-to-llvm," TO_LLVM,
         NULL},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(an_op_that_folds_away_needs_no_conversion) {
    static const StaticCase CASES[] = {
        {"identity-transpose", "canonicalize,convert-func-to-llvm", NULL},
        {"transpose", "canonicalize,convert-func-to-llvm", "missing-conversion"},
        {"add-zero", "canonicalize," PLAIN NO_LOOPS, NULL},
        {"add-zero", PLAIN NO_LOOPS, "missing-conversion"},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(nor_does_one_that_is_tidied_away) {
    static const StaticCase CASES[] = {
        {"one-trip", "canonicalize," NO_LOOPS, NULL},
        {"one-trip", "cse," NO_LOOPS, "missing-conversion"},
        {"two-trips", "canonicalize," NO_LOOPS, "missing-conversion"},
        {"unread-buffer", "inline,convert-func-to-llvm", NULL},
        {"uncalled", "symbol-dce,convert-func-to-llvm", NULL},
        {"uncalled", "canonicalize,convert-func-to-llvm", "missing-conversion"},
        {"freed-clone", "canonicalize," NO_LOOPS, NULL},
        {"freed-clone", NO_LOOPS, "missing-conversion"},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(what_depends_on_layouts_and_copies) {
    static const StaticCase CASES[] = {
        {"updated-argument", "one-shot-bufferize," BUFFERIZE("dialect-filter=func") FREE TO_LLVM,
         NULL},
        {"updated-argument", PLAIN FREE TO_LLVM, "missing-conversion"},
        {"packed-rows", "convert-vector-to-scf," VECTORS, NULL},
        {"spread-rows", "convert-vector-to-scf,lower-affine,finalize-memref-to-llvm," VECTORS,
         "missing-conversion"},
        {"tensor-row", PLAIN "convert-vector-to-scf," VECTORS, NULL},
        {"tensor-while", PLAIN TO_LLVM, NULL},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(the_body_of_a_loop_goes_with_it_into_a_kernel) {
    static const StaticCase CASES[] = {
        {"forall-rows", PLAIN TO_KERNELS "convert-scf-to-cf," TO_PTX, NULL},
        {"tosa-erf", TOSA PLAIN "convert-linalg-to-parallel-loops," TO_KERNELS TO_PTX, NULL},
        {"forall-rows", PLAIN TO_KERNELS TO_PTX, "missing-conversion"},
        {"forall-rows",
         PLAIN TO_KERNELS "gpu-lower-to-nvvm-pipeline{cubin-format=isa cubin-chip=sm_80}",
         "target-too-old"},
        {"forall-rows",
         PLAIN "convert-linalg-to-affine-loops,func.func(convert-affine-for-to-gpu)," TO_LLVM,
         NULL},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(what_the_form_of_an_op_makes_sure) {
    static const StaticCase CASES[] = {
        {"tosa-reshape", "tosa-to-tensor,canonicalize," PLAIN NO_LOOPS, "missing-conversion"},
        {"tosa-matmul",
         TOSA PLAIN
         "convert-linalg-to-affine-loops,func.func(affine-parallelize),lower-affine," NO_LOOPS,
         "missing-conversion"},
        {"sparse-convert", SPARSIFY TO_LLVM, "missing-conversion"},
        {"sparse-convert", SPARSIFY "expand-realloc," TO_LLVM, NULL},
        {"sparse-columns", SPARSIFY "expand-realloc,convert-math-to-libm," TO_LLVM, ""},
        {"sparse-convert", SPARSIFY "expand-realloc,convert-math-to-libm," TO_LLVM, NULL},
        {"branch-loop", FREE TO_LLVM, ""},
        {"one-trip", "transform-interpreter," TO_LLVM, ""},
    };
    assert_agree(CASES, COUNT_OF(CASES));
}

TEST(a_test_may_expect_its_schedule_to_be_missing) {
    assert_int_equal(test_shell("passlint check --static testdata/static/no-schedule.mlir").status,
                     0);
}

TESTS(RUN(a_test_may_expect_its_schedule_to_be_missing),
      RUN(an_op_that_folds_away_needs_no_conversion), RUN(nor_does_one_that_is_tidied_away),
      RUN(what_depends_on_layouts_and_copies), RUN(the_body_of_a_loop_goes_with_it_into_a_kernel),
      RUN(what_the_form_of_an_op_makes_sure), RUN(what_bufferization_refuses_and_leaves),
      RUN(what_tosa_refuses_and_leaves), RUN(what_vector_lowering_leaves),
      RUN(options_that_narrow_a_pass), RUN(what_is_not_certain_is_no_error))
