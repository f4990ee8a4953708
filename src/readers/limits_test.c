// Each limit on input: what is just within it is read, and what is past it is refused by name.
#include "base/buffer.h"
#include "testing/testing.h"

#include <string.h>

#define ARENA arena_permanent()

// ASan reserves terabytes of address space.
#ifdef __SANITIZE_ADDRESS__
#define CAPPED ""
#else
#define CAPPED "ulimit -v 1000000; "
#endif

// `#` in the part stands for its number, and `@` for the number before.
static const char *repeated(const char *part, size_t times) {
    Buffer text = {.arena = ARENA};
    for (size_t i = 1; i <= times; i++) {
        for (const char *at = part; *at; at++) {
            if (*at == '#' || *at == '@')
                buffer_format(&text, "%zu", i - (*at == '@'));
            else
                buffer_add_char(&text, *at);
        }
    }
    return buffer_text(&text);
}

static const char *nested(const char *opener, const char *inner, const char *closer, size_t depth) {
    return text_format(ARENA, "%s%s%s", repeated(opener, depth), inner, repeated(closer, depth));
}

static Ran check_in(const char *folder, const char *name) {
    return test_shell("cd '%s'; " CAPPED "passlint check --format concise %s", folder, name);
}

static Ran check(const char *name, const char *head, const char *text) {
    const char *folder = test_folder();
    test_write(folder, name, text_format(ARENA, "%s%s", head, text));
    return check_in(folder, name);
}

static void assert_refused(Ran ran, const char *reason) {
    assert_contains(ran.out, reason);
    assert_int_equal(ran.status, 2);
}

static void assert_clean(Ran ran) {
    assert_string_equal(ran.out, "");
    assert_int_equal(ran.status, 0);
}

TEST(files_have_a_largest_size) {
    const char *folder = test_folder();
    test_shell("cd '%s'; truncate -s 1025M a.mlir; echo text | tee a.sh >a.passlint.yaml; truncate "
               "-s 9M a.sh a.passlint.yaml",
               folder);
    assert_refused(check_in(folder, "a.mlir"), "the limit of 1 GiB");
    assert_refused(check_in(folder, "a.sh"), "the limit of 8 MiB");
    assert_refused(check_in(folder, "a.passlint.yaml"), "the limit of 8 MiB");
}

TEST(a_module_that_does_not_fit_the_address_space_is_refused) {
    if (!*CAPPED)
        skip();
    const char *folder = test_folder();
    test_shell("truncate -s 1000M '%s/a.mlir'", folder);
    const Ran ran = check_in(folder, "a.mlir");
    assert_contains(ran.err, "ran out of memory");
    assert_int_equal(ran.status, 2);
}

TEST(modules_nest_500_deep) {
    assert_clean(check("a.mlir", "", nested("module {", "", "}", 500)));
    assert_refused(check("a.mlir", "", nested("module {", "", "}", 501)),
                   "a.mlir:1:4008: error: the module nests deeper than the limit of 500 levels");
    assert_refused(check("a.mlir", "!t = ", nested("tuple<", "i1", ">", 100000)), "500 levels");
}

TEST(comparisons_strings_and_comments_are_no_nesting) {
    const char *line = "func.func private ~f#() attributes {a = affine_set<(i) : (i <= 1)>, "
                       "b = \"((\"} // {{\n";
    char *text = text_copy(ARENA, repeated(line, 600));
    for (char *at = text; (at = strchr(at, '~'));)
        *at = '@';
    assert_clean(check("a.mlir", "", text));
}

TEST(pipelines_nest_32_deep) {
    assert_clean(check("a.txt", "", nested("builtin.module(", "cse", ")", 32)));
    assert_refused(check("a.txt", "", nested("any(", "cse", ")", 100000)), "limit of 32 levels");
    assert_refused(check("a.yaml", "passes: ", nested("[any: ", "[cse]", "]", 33)), "32 levels");
}

TEST(a_pipeline_has_10000_passes_of_100_options_and_200_faults) {
    assert_clean(check("a.yaml", "passes:\n", repeated("- cse\n", 10000)));
    assert_refused(check("a.yaml", "passes:\n", repeated("- cse\n", 10001)), "10,000 passes");
    assert_refused(check("a.txt", "any(cse", text_format(ARENA, "%s)", repeated(",cse", 10000))),
                   "10,000 passes");
    assert_refused(check("a.sh", "mlir-opt", repeated(" --cse", 10001)), "10,000 passes");
    assert_refused(check("a.yaml", "passes:\n- cse:\n", repeated("    a#: 1\n", 101)),
                   "100 options");
    assert_refused(check("a.yaml", "passes:\n", repeated("- cse: {a: 1}\n", 10000)),
                   "a.yaml:202:9: error: the pipeline has more than the limit of 200 faults");
}

TEST(aliases_expand_only_so_far) {
    const char *doubling = repeated("- &a# [*a@, *a@]\n", 40);
    assert_refused(check("a.yaml", "passes:\n- &a0 x\n", doubling), "a million nodes");
    const char *long_one = text_format(ARENA, "passes:\n- &a0 %s\n", repeated("x", 100000));
    assert_refused(check("a.yaml", long_one, doubling), "the limit of 8 MiB");
    assert_refused(check("a.yaml", "passes:\n- &a0 x\n", repeated("- &a# [[[*a@]]]\n", 40)),
                   "the limit of 100 levels");
}

TEST(variables_expand_only_so_far) {
    assert_refused(
        check("a.mk", "V0 = --cse\nall:\n\tmlir-opt $(V30)\n", repeated("V# = $(V@) $(V@)\n", 30)),
        "expand past the limit");
    const char *lit = repeated("// DEFINE: %{v#} = %{v@} %{v@}\n", 30);
    assert_refused(check("a.mlir", lit, "// RUN: mlir-opt %{v30}\n"), "expand past the limit");
    assert_refused(check("a.sh", "mlir-opt a.mlir", repeated(" | mlir-opt --cse", 1000)),
                   "1,000 commands");
}

TEST(commands_nest_only_so_deep) {
    assert_clean(check("a.sh", repeated("true && ", 50), "mlir-opt --cse\n"));
    assert_refused(check("a.sh", repeated("true && ", 1000), "mlir-opt --cse\n"),
                   "the limit of 200 levels");
    assert_refused(check("a.cpp", "void f(PassManager &pm) { pm.addPass(createCSEPass()); ",
                         text_format(ARENA, "%s%s; }", repeated("N(pm).addPass(", 50000),
                                     repeated(")", 50000))),
                   "limit");
    assert_clean(check("a.sh", "f() { f; f; mlir-opt --cse; }\n", "f\n"));
}

TEST(includes_are_bounded_and_cycles_are_named) {
    const char *folder = test_folder();
    test_write(folder, "a.yaml", "passes: [include: b.yaml]\n");
    test_write(folder, "b.yaml", "passes: [include: link.yaml]\n");
    test_shell("cd '%s'; ln -s a.yaml link.yaml; echo 'passes: []' >0.yaml; for i in $(seq 40); do "
               "echo \"passes: [include: $((i - 1)).yaml]\" >$i.yaml; done",
               folder);
    assert_refused(check_in(folder, "a.yaml"), "a cycle: `a.yaml` -> `b.yaml` -> `link.yaml`");
    assert_clean(check_in(folder, "32.yaml"));
    assert_refused(check_in(folder, "33.yaml"), "the limit of 32 levels");
    test_write(folder, "many.yaml",
               text_format(ARENA, "passes:\n%s", repeated("- include: 0.yaml\n", 1001)));
    assert_refused(check_in(folder, "many.yaml"), "1,000 includes");
    test_write(folder, "0.yaml", text_format(ARENA, "passes: []%s", repeated("\n", 100000)));
    assert_refused(check_in(folder, "many.yaml"), "add up to more than the limit of 8 MiB");
}

TEST(link_loops_are_named_wherever_they_are_met) {
    const char *folder = test_folder();
    test_shell("cd '%s'; ln -s a.mlir b.mlir; ln -s b.mlir a.mlir; ln -s . self", folder);
    test_write(folder, "input.yaml", "passes: []\ninputs: a.mlir\n");
    test_write(folder, "include.yaml", "passes: [include: a.mlir]\n");
    const char *const names[] = {"a.mlir", ".", "input.yaml", "include.yaml"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_refused(check_in(folder, names[i]), "`a.mlir`: it is a loop of symbolic links");
}

TEST(a_pipe_that_a_file_names_is_not_waited_for) {
    const char *folder = test_folder();
    test_shell("cd '%s'; mkfifo pipe.mlir", folder);
    test_write(folder, "a.yaml", "passes: []\nverify: {expect: pipe.mlir}\n");
    test_write(folder, "a.sh", "mlir-opt pipe.mlir --cse\n");
    assert_refused(check_in(folder, "a.yaml"), "it is not a plain file");
    assert_clean(check_in(folder, "."));
    test_write(folder, "a.mlir", "module {}\n");
    test_shell("cd '%s'; mkdir rules; ln -s ../pipe.mlir rules/a.yaml", folder);
    const char *const settings[] = {"pipeline: pipe.mlir", "pipeline: '-'", "baseline: pipe.mlir",
                                    "rule-folders: [rules]"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        test_write(folder, "passlint.yaml", text_format(ARENA, "version: 1\n%s\n", settings[i]));
        assert_refused(check_in(folder, "a.mlir"), "it is not a plain file");
    }
    test_shell("cd '%s'; ln -sf pipe.mlir passlint.yaml", folder);
    assert_refused(check_in(folder, "a.mlir"), "it is not a plain file");
}

TEST(no_command_shows_an_escape_sequence_of_its_input) {
    const char *folder = test_folder();
    test_write(folder, "\033[2J.passlint.yaml", "passes: [\"\\e]0;title\\a\\x9b2J\"] # \033[2J\n");
    test_write(folder, "\033[1m.passlint.yaml", "passes: [\"\\e]0;title\\a\\x9b2J\"]\n");
    test_write(folder, "\033[2J.mlir", "\"\033[2J\\1B[2J\"() : () -> ()\n");
    const char *const commands[] = {"check .",
                                    "check . --format concise",
                                    "check . --format github",
                                    "fix .",
                                    "verify .",
                                    "explain *.mlir -p cse",
                                    "explain --log *.mlir",
                                    "import *1m.passlint.yaml --as text",
                                    "pass *.mlir",
                                    "rule *.mlir",
                                    "*.mlir",
                                    "check --target *.mlir"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *shown = test_shell("cd '%s'; passlint %s 2>&1", folder, commands[i]).out;
        if (!strstr(shown, "\u241B") || strpbrk(shown, "\033\a") || strstr(shown, "\xC2\x9B"))
            fail_msg("`passlint %s` shows:\n%s", commands[i], shown);
    }
}

TEST(thousands_of_findings_in_one_file_are_all_reported) {
    const Ran ran = check("a.sh", "", repeated("mlir-opt $IN --csee\n", 2000));
    assert_contains(ran.out, "a.sh:2000:16: error: there is no pass called `csee`");
    assert_int_equal(ran.status, 1);
}

TEST(adding_to_a_long_list_is_no_expansion) {
    static const char *const CASES[][3] = {
        {"a.mk", "SRC += src/module/file#.c\n", "P += --csee\nall:\n\tmlir-opt $(IN) $(P)\n"},
        {"a.sh", "SRC+=(src/module/file#.c)\n", "P=--csee\nmlir-opt $IN $P\n"},
        {"a.cmake", "list(APPEND SRC src/module/file#.c)\n",
         "set(P --csee)\nexecute_process(COMMAND mlir-opt ${IN} ${P})\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *head = text_format(ARENA, "SRC=(a)\n%s", repeated(CASES[i][1], 5000));
        assert_ran(check(CASES[i][0], head, CASES[i][2]), 1, "there is no pass called `csee`");
    }
}

TEST(a_nul_in_a_run_line_separates_no_words) {
    assert_ran(test_shell("cd %s && printf '// RUN: mlir-opt --csee <\"a\\0b\"\\n' >a.mlir && "
                          "passlint check a.mlir",
                          test_folder()),
               1, "did you mean `cse`?");
}

TESTS(RUN(a_nul_in_a_run_line_separates_no_words), RUN(files_have_a_largest_size),
      RUN(a_module_that_does_not_fit_the_address_space_is_refused), RUN(modules_nest_500_deep),
      RUN(comparisons_strings_and_comments_are_no_nesting), RUN(pipelines_nest_32_deep),
      RUN(a_pipeline_has_10000_passes_of_100_options_and_200_faults),
      RUN(aliases_expand_only_so_far), RUN(variables_expand_only_so_far),
      RUN(commands_nest_only_so_deep), RUN(includes_are_bounded_and_cycles_are_named),
      RUN(link_loops_are_named_wherever_they_are_met),
      RUN(a_pipe_that_a_file_names_is_not_waited_for),
      RUN(no_command_shows_an_escape_sequence_of_its_input),
      RUN(thousands_of_findings_in_one_file_are_all_reported),
      RUN(adding_to_a_long_list_is_no_expansion))
