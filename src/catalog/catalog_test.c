#include "catalog/catalog.h"
#include "catalog/expand.h"
#include "catalog/history.h"
#include "catalog/op_registry.h"
#include "catalog/toolchain.h"
#include "ir/context.h"
#include "ir/op.h"
#include "pipeline/parse.h"
#include "pipeline/print.h"
#include "testing/testing.h"

#include <mlir-c/Pass.h>

static bool mlir_accepts(MlirContext context, const char *anchor, const char *pass) {
    Buffer errors = {.arena = arena_permanent()};
    const MlirPassManager manager = mlirPassManagerCreate(context);
    const MlirLogicalResult result = mlirParsePassPipeline(
        mlirPassManagerGetAsOpPassManager(manager),
        ir_string(text_format(errors.arena, "%s(%s)", anchor, pass)), ir_append, &errors);
    mlirPassManagerDestroy(manager);
    return mlirLogicalResultIsSuccess(result);
}

static void assert_options_are_accepted(MlirContext context, const PassInfo *pass,
                                        const char *anchor) {
    Arena *arena = arena_permanent();
    VEC_EACH(option, &pass->options) {
        if (!releases_have(option->releases, RELEASE_LINKED))
            continue;
        Texts values = option_values(arena, option, RELEASE_LINKED);
        if (option->default_value)
            VEC_PUSH(arena, &values, option->default_value);
        VEC_EACH(value, &values) {
            const char *text = text_format(arena, "%s{%s=%s}", pass->name, option->name, *value);
            if (!mlir_accepts(context, anchor, text))
                fail_msg("MLIR rejects %s", text);
        }
    }
}

TEST(the_linked_mlir_has_exactly_the_runnable_passes) {
    const MlirContext context = ir_context_new(false);
    const Texts names = catalog_names(arena_permanent());
    assert_true(names.count > 500);
    VEC_EACH(name, &names) {
        const PassInfo *pass = catalog_find(*name);
        const char *anchor = pass->anchor ? pass->anchor : "builtin.module";
        if (mlir_accepts(context, anchor, *name) != catalog_is_runnable(*name))
            fail_msg("the catalog and MLIR disagree on whether %s exists", *name);
        if (!catalog_is_runnable(*name))
            continue;
        assert_options_are_accepted(context, pass, anchor);
        if (!pass->is_pipeline && mlir_accepts(context, "llvm.mlir.global", *name) != !pass->anchor)
            fail_msg("the catalog and MLIR disagree on the anchor of %s", *name);
    }
    mlirContextDestroy(context);
}

TEST(the_registry_is_what_the_generator_measures) {
    const Ran ran = test_shell("./dev registry --check");
    assert_string_equal(ran.out, "");
    assert_int_equal(ran.status, 0);
}

static const char *releases_of(const char *pass) {
    return releases_describe(arena_permanent(), catalog_find(pass)->releases);
}

TEST(knows_the_releases_of_a_pass) {
    assert_string_equal(releases_of("cse"), "14 to 22");
    assert_string_equal(releases_of("convert-memref-to-llvm"), "14 to 16");
    assert_string_equal(releases_of("linalg-bufferize"), "14 to 18");
    assert_string_equal(releases_of("sparse-compiler"), "14 to 17");
    assert_string_equal(releases_of("sparsifier"), "18 to 22");
    assert_string_equal(releases_of("scf-forall-to-for"), "19 to 22");
    assert_string_equal(releases_of("gpu-to-cubin"), "14 to 18");
    assert_string_equal(releases_of("tensor-constant-bufferize"), "");
    assert_null(catalog_find("no-such-pass"));
}

TEST(history_speaks_of_every_pass_and_option_that_is_gone) {
    const Texts names = catalog_names(arena_permanent());
    VEC_EACH(name, &names) {
        const PassInfo *pass = catalog_find(*name);
        if (pass->is_test)
            continue;
        if (!releases_have(pass->releases, RELEASE_LINKED) && !pass->history)
            fail_msg("rules/passes/history.yaml lacks the pass %s", *name);
        VEC_EACH(option, &pass->options)
            if (releases_have(pass->releases, RELEASE_LINKED) && !pass->is_pipeline &&
                !releases_have(option->releases, RELEASE_LINKED) &&
                !history_of_option(*name, option->name))
                fail_msg("rules/passes/history.yaml lacks the option %s.%s", *name, option->name);
    }
}

static void assert_release_is_as_packaged(int release) {
    Arena *arena = arena_permanent();
    const char *help = test_shell("mlir-opt-%d --help-hidden", release).out;
    const Toolchain *tool = toolchain_read(arena, "mlir-opt", str_of(help), str_of(""));
    assert_int_equal(tool->release, release);
    const Texts names = catalog_names(arena);
    VEC_EACH(name, &names) {
        const PassInfo *pass = catalog_find_in(*name, release);
        const ListedPass *listed = map_get(&tool->passes, str_of(*name));
        if (catalog_find(*name)->is_test ||
            (!listed && yaml_get(catalog_find(*name)->history, "releases")))
            continue; // the second kind is built only with a vendor's toolkit
        if (!pass != !listed)
            fail_msg("the catalog and MLIR %d disagree on whether %s exists", release, *name);
        if (pass && listed)
            VEC_EACH(option, &pass->options)
                if (releases_have(option->releases, release) !=
                    texts_contain(&listed->options, option->name))
                    fail_msg("MLIR %d disagrees on %s.%s", release, *name, option->name);
    }
}

TEST(older_releases_have_the_passes_and_options_of_their_packages) {
    assert_release_is_as_packaged(16);
    assert_release_is_as_packaged(19);
}

TEST(knows_where_a_pass_runs) {
    assert_string_equal(pass_nest(catalog_find("tosa-to-linalg"), 22), "func.func");
    assert_string_equal(pass_nest(catalog_find("convert-gpu-to-nvvm"), 22), "gpu.module");
    assert_true(pass_runs_on(catalog_find("tosa-to-linalg"), "gpu.func", 22));
    assert_false(pass_runs_on(catalog_find("convert-cf-to-llvm"), "func.func", 22));
    const PassInfo *loops = catalog_find("convert-linalg-to-loops");
    assert_null(pass_nest(loops, 22));
    assert_string_equal(pass_nest(loops, 16), "func.func");
    assert_string_equal(pass_nest(loops, 14), "builtin.func");
}

TEST(finds_a_pass_by_any_of_its_factories) {
    assert_string_equal(catalog_find_factory("mlir::createConvertSCFToCFPass")->name,
                        "convert-scf-to-cf");
    assert_string_equal(catalog_find_factory("createSCFToControlFlowPass")->name,
                        "convert-scf-to-cf");
    assert_string_equal(catalog_find_factory("createLowerToLLVMPass")->name, "convert-std-to-llvm");
    assert_string_equal(catalog_find_factory("createGpuSerializeToCubinPass")->name,
                        "gpu-to-cubin");
    assert_null(catalog_find_factory("createMyOwnPass"));
}

TEST(a_pipeline_hands_its_options_on) {
    Arena *arena = arena_permanent();
    const Pipeline *written = pipeline_from_text(
        arena, "cse,gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80 index-bitwidth=32}");
    const char *text = pipeline_print(arena, catalog_expand(arena, written));
    assert_contains(text, "builtin.module(cse,convert-nvgpu-to-nvvm,");
    assert_contains(text, "nvvm-attach-target{features=+ptx60 chip=sm_80}");
    assert_contains(text, "gpu.module(convert-gpu-to-nvvm{index-bitwidth=32},");
    assert_string_equal(pass_option(catalog_find("gpu-lower-to-nvvm-pipeline"), "cubin-chip")->role,
                        "nvvm-chip");
    const Pipeline *sparse = pipeline_from_text(arena, "sparsifier{vl=4},sparsifier{gpu-triple=x}");
    assert_true(catalog_expansion_is_exact(arena, &sparse->steps.items[0]));
    assert_false(catalog_expansion_is_exact(arena, &sparse->steps.items[1]));
}

TEST(knows_the_releases_of_an_op) {
    assert_int_equal(releases_last(op_releases("vector.splat")), 21);
    assert_int_equal(releases_first(op_releases("tensor.empty")), 16);
    assert_true(releases_have(op_releases("arith.addi"), 18));
    assert_int_equal(op_releases("arith.nothing"), 0);
    assert_int_equal(op_releases("arith"), 0);
}

TESTS(RUN(the_linked_mlir_has_exactly_the_runnable_passes),
      RUN(the_registry_is_what_the_generator_measures), RUN(knows_the_releases_of_a_pass),
      RUN(history_speaks_of_every_pass_and_option_that_is_gone),
      RUN(older_releases_have_the_passes_and_options_of_their_packages),
      RUN(knows_where_a_pass_runs), RUN(finds_a_pass_by_any_of_its_factories),
      RUN(a_pipeline_hands_its_options_on), RUN(knows_the_releases_of_an_op))
