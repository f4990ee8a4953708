#include "testing/testing.h"

static const char PASSES_TD[] =
    "include \"mlir/Pass/PassBase.td\"\n"
    "// def Old : Pass<\"acme-old\">;\n"
    "def AcmeTile : Pass<\"acme-tile\", \"func::FuncOp\"> {\n"
    "  let summary = \"Tile \" \"loops\";\n"
    "  let description = [{ It's a \"pass; def Fake : Pass<\"acme-fake\"> }];\n"
    "  let options = [Option<\"size\", \"tile-size\", \"unsigned\", /*default=*/\"4\", \"Of a "
    "tile\">,\n"
    "                 ListOption<\"order\", \"order\", \"int64_t\", \"Of the loops\">];\n"
    "}\n"
    "def LowerRings\n    : Pass<\"acme-lower-rings\", \"acme::UnitOp\"> {\n"
    "  let constructor = \"acme::createRingLowering()\";\n"
    "}\n"
    "class Shared<string name> : Pass<name> { list<Option> common = []; }\n"
    "def Solve : SharedPass<\"acme-solve\"> { let options = common # []; }\n";

static const char OPS_TD[] =
    "def Acme_Dialect : Dialect { let name = \"acme\"; let cppNamespace = \"::acme\"; }\n"
    "def Index_Dialect : Dialect { let name = \"index\"; }\n"
    "class Acme_Op<string name, list<Trait> traits = []> : Op<Acme_Dialect, name, traits # "
    "[Pure]>;\n"
    "def Acme_UnitOp : Acme_Op<\"unit\", [IsolatedFromAbove]>;\n"
    "def PeelOp : Op<Transform_Dialect, \"acme.peel\", []> {}\n"
    "class Pattern<string name> : Op<Transform_Dialect, \"apply_patterns.acme.\" # name, []>;\n"
    "def FoldOp : Pattern<\"fold\">;\n";

static const char TOOL_CPP[] =
    "struct Fuse : PassWrapper<Fuse, OperationPass<func::FuncOp>> {\n"
    "  StringRef getArgument() const final { return \"acme-fuse\"; }\n"
    "  StringRef getDescription() const final { return \"Fuse loops\"; }\n"
    "  Option<bool> greedy{*this, \"greedily\"};\n"
    "};\n"
    "std::unique_ptr<Pass> createFusion() { return std::make_unique<Fuse>(); }\n"
    "static cl::opt<bool> tiles(\"acme-tiles\");\n"
    "void addCleanup(OpPassManager &pm);\n"
    "int main() { PassPipelineRegistration<Options>(\"acme-to-llvm\", \"All of it\", buildAll); "
    "}\n";

static const char *project(void) {
    const char *folder = test_folder();
    test_shell("mkdir %s/include %s/test", folder, folder);
    test_write(folder, "CMakeLists.txt", "add_llvm_executable(acme-opt tool.cpp)\n");
    test_write(folder, "include/Passes.td", PASSES_TD);
    test_write(folder, "include/Ops.td", OPS_TD);
    test_write(folder, "tool.cpp", TOOL_CPP);
    return folder;
}

static Ran check(const char *folder, const char *name, const char *text) {
    test_write(folder, name, text);
    return test_shell("cd %s && passlint check %s", folder, name);
}

static Ran check_line(const char *folder, const char *command) {
    return check(folder, "test/a.mlir",
                 text_format(arena_permanent(),
                             "// RUN: %s %%s | FileCheck %%s\nfunc.func private @f()\n", command));
}

TEST(misspelt_passes_are_found) {
    static const char *const CASES[][2] = {
        {"acme-opt --canonicalise", "canonicalize"},
        {"acme-opt --acme-tlie", "acme-tile"},
        {"acme-opt --acme-fuze", "acme-fuse"},
        {"acme-opt --acme-to-lvm", "acme-to-llvm"},
        {"acme-opt --acme-sovle=dump=%t", "acme-solve"},
        {"acme-opt --verify-diagnostics -p 'builtin.module(acme.unit(csee))'", "cse"},
    };
    const char *folder = project();
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_ran(check_line(folder, CASES[i][0]), 1,
                   text_format(arena_permanent(), "did you mean `%s`?", CASES[i][1]));
}

TEST(own_passes_get_the_pipeline_rules) {
    const char *folder = project();
    assert_ran(check_line(folder, "acme-opt --acme-tile=tile-sise=2"), 1, "write `tile-size=2`");
    assert_ran(check_line(folder, "acme-opt --acme-tile=tile-size=big"), 1, "cannot be `big`");
    assert_ran(check_line(folder, "acme-opt --acme-fuse=greedly"), 1, "write `greedily`");
    assert_ran(check_line(folder, "acme-opt -p 'builtin.module(acme-fuse)'"), 1,
               "runs only on `func.func`");
    assert_ran(check_line(folder, "acme-opt -p 'builtin.module(func.func(acme-lower-rings))'"), 1,
               "runs only on `acme.unit`");
}

TEST(what_may_be_right_is_no_error) {
    static const char *const COMMANDS[] = {
        "acme-opt --acme-tile='tile-size=2 order=1,0' --acme-lower-rings --acme-fuse=greedily",
        "acme-opt -p 'builtin.module(func.func(acme-tile),acme.unit(acme-lower-rings,cse))'",
        "acme-opt --acme-solve=depth=2 --acme-to-llvm=inherited=1",
        "acme-opt --acme-tiles",
        "acme-opt --pass-of-a-submodule",
    };
    const char *folder = project();
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        assert_ran(check_line(folder, COMMANDS[i]), 0, "1 with a pass of another tool");
}

TEST(options_are_declared_in_many_forms) {
    const char *folder = project();
    test_write(
        folder, "include/More.td",
        "def A : Pass<\"again\"> { list<Option> options = [Option<\"n\", \"depth\", \"int\">]; }\n"
        "def B : Pass<\"mixed\">, SharedOptions;\n"
        "let options = shared in { def C : Pass<\"outer\">; }\n");
    assert_ran(check_line(folder, "acme-opt --again=depth=1 --mixed=a=1 --outer=b=1"), 0,
               "1 skipped");
    assert_ran(check_line(folder, "acme-opt --again=dept=1"), 1, "write `depth=1`");
}

TEST(a_top_needs_neither_git_nor_a_build_file) {
    const char *folder = test_folder();
    test_shell("cd %s && mkdir .github include test && touch test/CMakeLists.txt", folder);
    test_write(folder, "include/Passes.td", PASSES_TD);
    assert_ran(check_line(folder, "acme-opt --acme-tlie"), 1, "did you mean `acme-tile`?");
}

TEST(without_source_only_plain_slips_count) {
    const char *folder = test_folder();
    test_shell("mkdir %s/test", folder);
    assert_ran(check_line(folder, "acme-opt --canonicalise"), 1, "did you mean `canonicalize`?");
    assert_ran(
        check_line(folder, "acme-opt --cse --dse --convert-npu-to-nvvm --convert-hw-to-llvm"), 0,
        "1 skipped");
}

TEST(its_dialects_and_transform_ops_are_its_own) {
    static const char *const OPS[] = {"index.sort", "transform.acme.peel", "polynomial.mul",
                                      "transform.apply_patterns.acme.fold",
                                      "\"acme.all-reduce\"() : () -> ()"};
    const char *folder = project();
    for (size_t i = 0; i < COUNT_OF(OPS); i++)
        assert_ran(
            check(folder, "test/a.mlir",
                  text_format(arena_permanent(),
                              "// RUN: acme-opt %%s --allow-unregistered-dialect\n%s\n", OPS[i])),
            0, "1 with a dialect of another tool");
}

TEST(a_slip_in_one_of_its_transform_ops_is_named) {
    assert_ran(check(project(), "test/a.mlir", "// RUN: acme-opt %s\ntransform.acme.peal\n"), 0,
               "did you mean `transform.acme.peel`?");
}

TEST(a_tool_that_is_not_built_on_mlir_is_not_read) {
    const char *folder = project();
    assert_ran(check_line(folder, "zeta-opt -p cse,dce"), 0, "1 for a program that nothing shows");
    assert_ran(check_line(folder, "acme-opt"), 0, "Checked 1 input: no findings.");
    assert_ran(check_line(folder, "zeta-opt --cse"), 0, "Checked 1 input: no findings.");
}

TEST(a_copy_of_llvm_and_a_build_tree_declare_nothing) {
    const char *folder = project();
    test_shell("cd %s && mkdir -p llvm/mlir/include/mlir/IR out && touch out/CMakeCache.txt",
               folder);
    test_write(folder, "llvm/mlir/include/mlir/IR/OpBase.td", "def CSE : Pass<\"cse\">;\n");
    test_write(folder, "out/Stale.td", "def Stale : Pass<\"acme-tlie\">;\n");
    assert_ran(check_line(folder, "acme-opt --cse"), 0, "Checked 1 input: no findings.");
    assert_ran(check_line(folder, "acme-opt --acme-tlie"), 1, "unknown-pass");
}

TEST(builders_that_call_its_factories_are_checked_in_full) {
    const char *folder = project();
    assert_ran(check(folder, "build.cpp",
                     "void build(OpPassManager &pm) {\n  pm.addPass(acme::createAcmeTile({8}));\n"
                     "  if (fuses)\n    pm.addPass(createFusion());\n  addCleanup(pm);\n"
                     "  pm.nest<acme::UnitOp>().addPass(createRingLowering());\n}\n"),
               0, "Checked 1 input: no findings.");
    assert_ran(check(folder, "build.cpp",
                     "void build(OpPassManager &pm) {\n"
                     "  pm.addNestedPass<func::FuncOp>(createRingLowering());\n}\n"),
               1, "runs only on `acme.unit`");
    assert_ran(check(folder, "build.cpp",
                     "void build(OpPassManager &pm) {\n"
                     "  pm.addNestedPass<other::UnitOp>(createCSEPass());\n}\n"),
               0, "1 skipped");
}

static Ran check_builder(const char *folder, const char *body) {
    return check(folder, "build.cpp",
                 text_format(arena_permanent(), "void build(OpPassManager &pm) {\n%s\n}\n", body));
}

TEST(factories_come_in_many_forms) {
    const char *folder = project();
    test_write(folder, "include/A.td", "def Prune : Pass<\"acme-prune\">;\n");
    test_write(folder, "include/B.td", "def Prune : Pass<\"zeta-prune\">;\n");
    assert_ran(check_builder(folder, "pm.addPass(std::make_unique<acme::Fuse>());\n"
                                     "pm.addPass(createAcmeTile<Loop>(4));\n"
                                     "pm.addPass(zeta::createPrune());\n"
                                     "pm.nest<acme::UnitOp>().addPass(createCSEPass());"),
               0, "Checked 1 input: no findings.");
}

TEST(a_factory_in_another_namespace_is_not_the_projects) {
    const char *folder = project();
    assert_ran(check_builder(folder, "pm.addPass(createCSEPass());\n"
                                     "pm.addNestedPass<func::FuncOp>(zeta::createRingLowering());"),
               0, "no findings");
    assert_ran(check_builder(folder, "pm.addNestedPass<func::FuncOp>(acme::createRingLowering());"),
               1, "runs only on `acme.unit`");
}

TEST(a_helper_may_take_factories_in_a_chain) {
    const char *folder = project();
    assert_ran(check_builder(folder,
                             "Nest(pm).addPass(createAcmeTile).addPass(mlir::createCSEPass)\n"
                             "  .addPredicatedPass(on, [] { return createFusion(); });"),
               0, "Checked 1 input: no findings.");
    assert_ran(check_builder(folder, "Nest(pm).addPass(createAcmeTile).addPass(createOther);"), 0,
               "1 skipped");
}

TEST(only_a_manager_that_is_made_in_sight_is_known_not_to_nest) {
    const char *folder = project();
    assert_ran(check_builder(folder,
                             "pm.nest<ModuleOp>().addPass(createAcmeTile());\n"
                             "pm.addNestedPass<gpu::GPUModuleOp>(createBufferHoistingPass());"),
               0, "Checked 1 input: no findings.");
    assert_ran(check_builder(folder, "PassManager own(&context);\nown.addPass(createAcmeTile());"),
               1, "runs only on `func.func`");
}

TEST(a_manager_may_run_on_a_function) {
    assert_ran(check_builder(project(),
                             "PassManager own(&context);\nown.addPass(createAcmeTile());\n"
                             "own.run(getOperation());"),
               0, "no findings");
}

TEST(python_pipelines_are_read_where_they_are_stored) {
    const char *folder = project();
    assert_ran(
        check(folder, "run.py",
              "STAGES = [\n  'builtin.module(acme-to-lvm)',\n  'builtin.module(cse{{a={a}}})',\n]\n"
              "if fast:\n  pipeline = 'builtin.module(canonicalise)'\n"
              "else:\n  pipeline = 'builtin.module(cse,'\n"),
        1, "Checked 2 inputs: 2 errors.");
}

TEST(quotes_that_cmake_or_mlir_takes_off_are_no_fault) {
    assert_ran(check(test_folder(), "CMakeLists.txt",
                     "set(TIDY \"top-down=false max-iterations=2\")\n"
                     "add_custom_command(OUTPUT b COMMAND mlir-opt a -canonicalize=${TIDY}\n"
                     "  -one-shot-bufferize=\"bufferize-function-boundaries\" VERBATIM)\n"),
               0, "no findings");
}

TEST(python_wrappers_are_read) {
    const char *folder = project();
    assert_ran(check(folder, "run.py", "lower(m, text=(\"builtin.module(\" \"acme-to-lvm)\"))\n"),
               1, "did you mean `acme-to-llvm`?");
    assert_ran(
        check(folder, "run.py",
              "print(\"builtin.module(csee)\")\nassert f(\"builtin.module(csee)\")\n"
              "parse(\"builtin.module() {\")\nP = \"builtin.module(acme-to-llvm)\"\nlower(m, P)\n"),
        0, "Checked 1 input: no findings.");
}

TEST(bazel_lists_are_read_and_mended) {
    const char *folder = project();
    assert_ran(check(folder, "BUILD",
                     "acme_test(\n    copts = [\"-csee\"],\n    acme_opt_flags = [\n"
                     "        \"--acme-tlie=tile-size=2\",\n        \"--mlir-timing\",\n"
                     "        \"--canonicalise\",  # last\n    ],\n)\n"),
               1, "2 errors");
    assert_ran(test_shell("cd %s && passlint fix --write --unsafe-fixes BUILD; cat BUILD", folder),
               0,
               "        \"--acme-tile=tile-size=2\",\n        \"--mlir-timing\",\n"
               "        \"--canonicalize\",  # last\n    ],\n");
    test_write(folder, "BUILD",
               "t(opt = [\"--cse\", \"--mlir-timing\", \"--convert-scf-to-std\", "
               "\"--func-bufferize\"])\n");
    assert_ran(
        test_shell("cd %s && passlint fix --write --unsafe-fixes --mlir 22 BUILD; cat BUILD",
                   folder),
        0,
        "t(opt = [\"--cse\", \"--mlir-timing\", \"--convert-scf-to-cf\", \"--one-shot-bufferize=");
}

TEST(specs_and_named_modules_may_use_them_too) {
    const char *folder = project();
    assert_ran(check(folder, "a.mlir", "acme.unit {}\n"), 0, "1 with a dialect of another tool");
    assert_ran(check(folder, "a.mlir", "zeta.unit {}\n"), 1, "invalid-module");
    assert_ran(check(folder, "a.passlint.yaml", "passes: [acme-to-llvm, cse]\n"), 0,
               "no findings.");
    assert_ran(check(folder, "a.passlint.yaml", "passes: [acme-to-lvm]\n"), 1, "`acme-to-llvm`?");
    assert_ran(check(folder, "a.passlint.yaml", "passes: [acme-tile]\n"), 1,
               "runs only on `func.func`");
    assert_ran(check(folder, "a.passlint.yaml", "passes: [zeta-tile]\n"), 1, "unknown-pass");
}

TEST(a_slip_is_found_where_the_rest_is_skipped) {
    const char *folder = project();
    assert_ran(check(folder, "a.mlir",
                     "// RUN: acme-opt %s -verify-diagnostics -acme-tlie\n// expected-error "
                     "{{x}}\nmodule {}\n"),
               1, "`acme-tile`?");
    assert_ran(check(folder, "a.mlir", "// REQUIRES: cuda\n// RUN: acme-opt %s -acme-tlie\n"), 1,
               "`acme-tile`?");
    assert_ran(check(folder, "a.mlir", "// RUN: not acme-opt %s -acme-tlie\n"), 0,
               "1 meant to fail");
}

TEST(a_pass_may_look_like_a_flag) {
    const char *folder = project();
    test_write(folder, "include/More.td",
               "def V : Pass<\"verify-rings\">;\r\ndef M : Pass<\"mlir-to-acme\">;\r\n");
    assert_ran(check_line(folder, "acme-opt --verify-ringz --mlir-to-acne --verify-each"), 1,
               "2 errors");
}

TEST(the_pass_command_lists_them) {
    const char *folder = project();
    const Ran ran = test_shell("cd %s && passlint pass | sed -n '/own:/,$p' | tr -s ' '", folder);
    assert_string_equal(ran.out, "This project's own:\nacme-fuse Fuse loops\nacme-lower-rings \n"
                                 "acme-solve \nacme-tile Tile loops\nacme-to-llvm All of it\n");
    const Ran entry = test_shell("cd %s && passlint pass createAcmeTile", folder);
    assert_ran(entry, 0, "declared at include/Passes.td:3\n  runs on     func.func\n");
    assert_contains(entry.out, "tile-size=<uint>  default: 4\n              Of a tile");
}

TESTS(RUN(misspelt_passes_are_found), RUN(own_passes_get_the_pipeline_rules),
      RUN(what_may_be_right_is_no_error), RUN(without_source_only_plain_slips_count),
      RUN(its_dialects_and_transform_ops_are_its_own),
      RUN(a_slip_in_one_of_its_transform_ops_is_named),
      RUN(a_tool_that_is_not_built_on_mlir_is_not_read),
      RUN(a_copy_of_llvm_and_a_build_tree_declare_nothing),
      RUN(builders_that_call_its_factories_are_checked_in_full), RUN(factories_come_in_many_forms),
      RUN(only_a_manager_that_is_made_in_sight_is_known_not_to_nest),
      RUN(python_pipelines_are_read_where_they_are_stored),
      RUN(quotes_that_cmake_or_mlir_takes_off_are_no_fault), RUN(a_manager_may_run_on_a_function),
      RUN(python_wrappers_are_read), RUN(bazel_lists_are_read_and_mended),
      RUN(specs_and_named_modules_may_use_them_too), RUN(a_slip_is_found_where_the_rest_is_skipped),
      RUN(options_are_declared_in_many_forms), RUN(a_top_needs_neither_git_nor_a_build_file),
      RUN(a_factory_in_another_namespace_is_not_the_projects),
      RUN(a_helper_may_take_factories_in_a_chain), RUN(a_pass_may_look_like_a_flag),
      RUN(the_pass_command_lists_them))
