// Commands that stand in code, or behind another program.
#include "testing/testing.h"

static Ran check(const char *name, const char *text) {
    const char *folder = test_folder();
    test_write(folder, name, text);
    return test_shell("cd %s && passlint check .", folder);
}

TEST(a_slip_is_found_wherever_the_command_stands) {
    static const char *const CASES[][2] = {
        {"a.py", "# RUN: %PYTHON %s | acme-opt --canonicalise | FileCheck %s\n"},
        {"a.c", "// RUN: acme-front %s | acme-opt --canonicalise\nint main(void) {}\n"},
        {"a.lit", "// RUN: acme_opt %S/a.mlir --canonicalise\n"},
        {"a.mlir", "// RUN: acme-opt %s -verify-diagnostics=only-expected --canonicalise\n"},
        {"a.py", "run([\"acme-opt\", path, \"--canonicalise\", \"-o\", f\"{out}.mlir\"])\n"},
        {"a.py", "command = [self.mlir_opt, f\"--cse={options}\", '--canonicalise']\n"},
        {"a.py", "lower(m, \"builtin.module(canonicalise{{{}}})\".format(options))\n"},
        {"a.py", "lower(m, \"builtin.module(canonicalise{max-iterations=%d})\" % (n,))\n"},
        {"a.py", "subprocess.run([join(bin, \"acme-opt\"), \"--canonicalise\"])\n"},
        {"a.py", "subprocess.run(f\"mlir-opt {path} --canonicalise\", shell=True)\n"},
        {"a.py", "LOWERING = \"builtin.module(\" + \",\".join([\"canonicalise\"]) + \")\"\n"},
        {"a.cpp", "void f(OpPassManager &pm) { parsePassPipeline(\"canonicalise\", pm); }\n"},
        {"BUILD", "lower(opt_flags = COMMON + [\"--canonicalise\"])\n"},
        {"a.mlir", "// RUN: %eopt --canonicalise %s\n"},
        {"Makefile", "a:\n\t$(OPT) a.mlir --canonicalise\n"},
        {"a.sh", "$IN_DOCKER mlir-opt a.mlir --canonicalise\n"},
        {"a.sh", "docker run --rm -v .:/w acme-opt acme-opt --canonicalise a.mlir\n"},
        {"a.md", "```sh\nbazel run -c opt //tools:acme-opt -- --canonicalise a.mlir\n```\n"},
        {"CMakeLists.txt", "add_custom_target(low ALL mlir-opt a.mlir --canonicalise DEPENDS a)\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_ran(check(CASES[i][0], CASES[i][1]), 1, "did you mean `canonicalize`?");
}

TEST(what_only_looks_like_a_command_is_not_read) {
    static const char *const CASES[][2] = {
        {"a.py", "TEST = \"\"\"\n// RUN: acme-opt --canonicalise\n\"\"\"\n"},
        {"a.cpp", "const char *test = \"// RUN: acme-opt --canonicalise\";\n"},
        {"a.py",
         "run([\"wasm-opt\", \"--inlinee\"])\ntools = [\"acme-opt\", \"acme-translate\"]\n"},
        {"a.py", "TEMPLATE = \"builtin.module(canonicalize{options})\"\n"},
        {"a.sh", "$OPT a.ll -inline -sccpp\nmlir-translate a.mlir | opt -mem2reg -sroaa\n"},
        {"a.sh", "bazel build //tools:acme-opt --config=fast\necho mlir-opt --canonicalise\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(check(CASES[i][0], CASES[i][1]).out, "");
}

TEST(a_tool_that_is_launched_has_its_own_files_and_release) {
    const char *folder = test_folder();
    test_write(folder, "a.mlir", "not a module\n");
    test_write(folder, "a.sh", "docker run image mlir-opt a.mlir --convert-scf-to-std\n");
    assert_ran(test_shell("cd %s && passlint check a.sh", folder), 0,
               "Checked 1 input: 1 warning.");
}

TEST(braces_that_only_bash_would_split_are_unknown) {
    assert_ran(check("a.mlir", "// RUN: mlir-opt %s --canonicalize={top-down=0,max-iterations=2}\n"
                               "module {}\n"),
               0, "1 skipped");
}

TEST(a_template_of_a_module_is_skipped) {
    assert_ran(check("a.mlir", "func.func private @f(tensor<${N}xf32>)\n"), 0, "1 skipped");
    assert_ran(check("a.mlir", "// ${N}\nfunc.func private @f(tensor<Nxf32>)\n"), 1,
               "invalid-module");
}

TEST(a_list_of_arguments_is_mended_in_place) {
    const char *folder = test_folder();
    test_write(folder, "a.py", "run([tool_opt, \"--canonicalise\", path])\n");
    assert_ran(test_shell("cd %s && passlint fix --write --unsafe-fixes a.py; cat a.py", folder), 0,
               "run([tool_opt, \"--canonicalize\", path])\n");
}

TESTS(RUN(a_slip_is_found_wherever_the_command_stands),
      RUN(what_only_looks_like_a_command_is_not_read),
      RUN(a_tool_that_is_launched_has_its_own_files_and_release),
      RUN(braces_that_only_bash_would_split_are_unknown), RUN(a_template_of_a_module_is_skipped),
      RUN(a_list_of_arguments_is_mended_in_place))
