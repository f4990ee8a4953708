// The programs in testdata/pipelines/ stand for the families of dialects. Each must print its
// expected output with the built-in pipeline of its name, and with one built from nothing.
#include "base/embedded.h"
#include "testing/testing.h"

#include <string.h>

static const char *name_of(const EmbeddedFile *file) {
    const char *name = file->source->path + strlen("pipelines/");
    return str_copy(arena_permanent(), (Str){name, strcspn(name, ".")});
}

TEST(each_built_in_pipeline_works) {
    size_t count = 0;
    for (const EmbeddedFile *file = EMBEDDED_FILES; file < EMBEDDED_FILES + EMBEDDED_FILE_COUNT;
         file++) {
        if (!embedded_is_in(file, "pipelines/"))
            continue;
        const Ran ran = test_shell(
            "passlint verify --deny-warnings testdata/pipelines/%s.passlint.yaml", name_of(file));
        const bool is_spirv = text_equal(yaml_get_text(file->yaml, "target"), "spirv");
        assert_contains(ran.out, is_spirv ? "verified: compiles" : "verified: matches");
        assert_int_equal(ran.status, 0);
        count++;
    }
    assert_int_equal(count, 14);
}

// The stock tool must take the pipeline as it is printed.
static void assert_builds(const char *name, const char *target) {
    const Ran built =
        test_shell("passlint fix testdata/pipelines/%s.mlir --target %s --as text --timeout 300",
                   name, target);
    const char *expected =
        test_read(text_format(arena_permanent(), "testdata/pipelines/%s.out", name));
    assert_contains(built.out,
                    text_format(arena_permanent(), "output:\n  %sverified: matches", expected));
    const char *line = strstr(built.out, "builtin.module(");
    const char *pipeline = str_copy(arena_permanent(), (Str){line, strcspn(line, "\n")});
    if (!text_equal(target, "rocdl")) // serialising needs ROCm
        assert_contains(test_shell("mlir-opt testdata/pipelines/%s.mlir --pass-pipeline='%s' | "
                                   "mlir-translate --mlir-to-llvmir",
                                   name, pipeline)
                            .out,
                        "@main");
}

TEST(cpu_pipelines_are_built_from_nothing) {
    static const char *const NAMES[] = {"to-llvm",       "tensors-to-cpu", "vector-to-cpu",
                                        "sparse-to-cpu", "async-to-cpu",   "openmp-to-cpu"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        assert_builds(NAMES[i], "cpu");
}

TEST(gpu_pipelines_are_built_from_nothing) {
    assert_builds("kernels-to-nvvm", "nvvm");
    assert_builds("loops-to-nvvm", "nvvm");
    assert_builds("kernels-to-nvvm", "rocdl");
}

TEST(a_reduction_is_marked_uniform_before_it_is_outlined) {
    assert_contains(test_shell("passlint fix testdata/repair/block-sum.mlir --timeout 300").out,
                    "  - canonicalize\n  - gpu-kernel-outlining\n");
}

TEST(the_chip_is_raised_for_an_op_that_needs_it) {
    assert_ran(test_shell("passlint fix testdata/repair/fp8-kernel.mlir"), 0,
               "matches (AMDGCN for gfx950)");
}

TEST(the_chip_is_the_one_asked_for) {
    assert_contains(
        test_shell("passlint fix testdata/pipelines/kernels-to-nvvm.mlir --chip sm_100 --no-run")
            .out,
        "PTX for sm_100");
}

TEST(host_memory_that_is_mapped_to_a_kernel_is_shared) {
    assert_contains(
        test_shell("passlint fix testdata/pipelines/openmp-to-cpu.mlir --target nvvm --no-run").out,
        "+  %sums = gpu.alloc host_shared");
}

TESTS(RUN(each_built_in_pipeline_works), RUN(cpu_pipelines_are_built_from_nothing),
      RUN(gpu_pipelines_are_built_from_nothing), RUN(the_chip_is_raised_for_an_op_that_needs_it),
      RUN(the_chip_is_the_one_asked_for), RUN(a_reduction_is_marked_uniform_before_it_is_outlined),
      RUN(host_memory_that_is_mapped_to_a_kernel_is_shared))
