// `fix --write` from end to end. What it leaves is compared with a golden file and, where the file
// is a program, run with the stock tools.
#include "base/buffer.h"
#include "testing/testing.h"

#define ARENA arena_permanent()

static const char *copy_of_fixtures(void) {
    const char *folder = test_folder();
    assert_int_equal(test_shell("cp testdata/rewrite/* '%s'", folder).status, 0);
    return folder;
}

static const char *text_in(const char *folder, const char *name) {
    return test_read(text_format(ARENA, "%s/%s", folder, name));
}

TEST(each_style_is_repaired_in_place_once_and_then_works) {
    static const struct {
        const char *name;
        const char *before; // the arguments before it
        const char *run;    // makes loop.ll; may be NULL
    } CASES[] = {
        {"lower.sh", "", "sh lower.sh"},
        {"lower.mk", "", "make -f lower.mk"},
        {"lower.cmake", "", "cmake -P lower.cmake"},
        {"lower.md", "", NULL},
        {"lit.mlir", "", NULL},
        {"windows.passlint.yaml", "", NULL},
        {"lower.cpp", "loop.mlir -p", NULL},
        {"lower.py", "loop.mlir -p", NULL},
        {"lighthouse.yaml", "loop.mlir -p", NULL},
        {"text.txt", "loop.mlir -p", NULL},
    };
    Buffer out = {.arena = ARENA};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *folder = copy_of_fixtures(), *name = CASES[i].name;
        const char *arguments = text_format(ARENA, "%s %s", CASES[i].before, name);
        assert_int_equal(
            test_shell("cd '%s'; passlint fix --write --no-run %s", folder, arguments).status, 0);
        const char *text = text_in(folder, name);
        buffer_format(&out, "== %s\n%s\n", name, text);
        assert_contains(
            test_shell("cd '%s'; passlint fix --write --no-run %s", folder, arguments).out,
            "no edit is needed");
        assert_string_equal(text_in(folder, name), text);
        if (CASES[i].run)
            assert_contains(test_shell("cd '%s'; %s && cat loop.ll", folder, CASES[i].run).out,
                            "define void @main");
    }
    assert_golden("testdata/rewrite.golden", buffer_text(&out));
}

TEST(a_script_for_an_old_mlir_works_with_the_stock_tools_afterwards) {
    const char *folder = copy_of_fixtures();
    const Ran ran = test_shell("cd '%s'; passlint fix --write kernel.sh >&2 && "
                               "sed 's/gpu-module-to-binary/&{format=isa}/' kernel.sh | sh | "
                               "mlir-translate --mlir-to-llvmir",
                               folder);
    assert_contains(ran.out, ".target sm_70");
}

static const char *old_names(const char *folder, const char *flags) {
    return test_shell("passlint check '%s/lower.cpp' %s | grep -c deprecated-pass", folder, flags)
        .out;
}

TEST(a_renamed_factory_is_brought_up_to_date_unless_the_release_is_older) {
    const char *folder = copy_of_fixtures();
    assert_string_equal(old_names(folder, ""), "1\n");
    assert_string_equal(old_names(folder, "--mlir 19"), "0\n");
    assert_contains(test_shell("cd '%s'; passlint fix --write lower.cpp", folder).out,
                    "edit: replace `createConvertSCFToCFPass`");
    assert_string_equal(old_names(folder, ""), "0\n");
}

TEST(an_edit_with_no_safe_place_is_printed_and_the_file_left_alone) {
    const char *folder = copy_of_fixtures();
    const Ran ran = test_shell("cd '%s'; passlint fix --write --no-run shared.sh", folder);
    assert_contains(ran.out, "builtin.module(lower-affine,convert-scf-to-cf,convert-to-llvm");
    assert_contains(ran.out, "would also change another pipeline");
    assert_int_equal(ran.status, 1);
    assert_string_equal(text_in(folder, "shared.sh"), test_read("testdata/rewrite/shared.sh"));
}

TEST(a_link_stays_a_link_and_a_script_stays_executable) {
    const Ran ran = test_shell("cd '%s'; chmod 750 lower.sh; ln -s lower.sh 'a link.sh'; "
                               "passlint fix --write --no-run 'a link.sh' >&2 && "
                               "readlink 'a link.sh' && stat -c %%a lower.sh && ./lower.sh",
                               copy_of_fixtures());
    assert_string_equal(ran.out, "lower.sh\n750\n");
    assert_int_equal(ran.status, 0);
}

TESTS(RUN(each_style_is_repaired_in_place_once_and_then_works),
      RUN(a_script_for_an_old_mlir_works_with_the_stock_tools_afterwards),
      RUN(a_renamed_factory_is_brought_up_to_date_unless_the_release_is_older),
      RUN(an_edit_with_no_safe_place_is_printed_and_the_file_left_alone),
      RUN(a_link_stays_a_link_and_a_script_stays_executable))
