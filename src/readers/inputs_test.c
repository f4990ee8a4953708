// What the commands find in folders and in ordinary files, and what `import` prints of it.
#include "base/buffer.h"
#include "testing/testing.h"

#include <string.h>

#define ARENA arena_permanent()
#define MISSPELT "passes: [csee]\n"
#define SUMMARY "--format json | tr -d ' \\n' | grep -o '\"checked\":[0-9]*,\"skipped\":[0-9]*'"

static void put(const char *folder, const char *name, const char *text) {
    if (strchr(name, '/'))
        test_shell("mkdir -p \"$(dirname '%s/%s')\"", folder, name);
    test_write(folder, name, text);
}

// "FILE:LINE:COLUMN [rule]" for each finding.
static const char *findings(const char *folder, const char *arguments) {
    return test_shell("cd '%s'; passlint check --format concise %s | sed -E 's/: .* \\[/ [/'",
                      folder, arguments)
        .out;
}

static const char *a_project(void) {
    const char *folder = test_folder();
    put(folder, ".git/info/exclude", "mine.sh\n");
    put(folder, ".gitignore", "/out/\n*.gen.*\n!kept.gen.sh\n");
    put(folder, "passlint.yaml", "version: 1\nexclude: [vendor]\n");
    put(folder, "b/.gitignore", "local.*\n");
    const char *const specs[] = {"a",      "b/c",       "b/local",    "b/out/d", "local",
                                 "out/no", "vendor/no", ".hidden/no", "build/no"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        put(folder, text_format(ARENA, "%s.passlint.yaml", specs[i]), MISSPELT);
    put(folder, "build/CMakeCache.txt", "");
    put(folder, "b/bad.passlint.yaml", "passes: [\n");
    put(folder, "other.yaml", "passes: [not, ours\n");
    put(folder, "other.cpp", "void f() { fpm.addPass(llvm::SROAPass()); }\n");
    const char *const scripts[] = {"mine.sh", "no.gen.sh", "kept.gen.sh"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        put(folder, scripts[i], "mlir-opt --csee\n");
    return folder;
}

TEST(a_walk_is_in_order_leaves_out_what_is_ignored_and_goes_past_a_bad_file) {
    const char *folder = a_project();
    const char *expected = "a.passlint.yaml:1:10 [unknown-pass]\n"
                           "b/bad.passlint.yaml:2:1 [bad-input]\n"
                           "b/c.passlint.yaml:1:10 [unknown-pass]\n"
                           "b/out/d.passlint.yaml:1:10 [unknown-pass]\n"
                           "kept.gen.sh:1:12 [unknown-pass]\n"
                           "local.passlint.yaml:1:10 [unknown-pass]\n";
    assert_string_equal(findings(folder, "-j1"), expected);
    assert_string_equal(findings(folder, "-j5 . b a.passlint.yaml"), expected);
    assert_string_equal(findings(folder, "no.gen.sh"), "no.gen.sh:1:12 [unknown-pass]\n");
}

TEST(the_shards_share_out_every_finding_once) {
    const char *folder = a_project();
    Buffer all = {.arena = ARENA};
    for (int shard = 1; shard <= 3; shard++) {
        const char *own = findings(folder, text_format(ARENA, "--shard %d/3", shard));
        assert_true(*own);
        buffer_add(&all, own);
    }
    assert_string_equal(
        test_shell("LC_ALL=C sort '%s'", test_write(test_folder(), "all", all.data)).out,
        findings(folder, ""));
    assert_contains(test_shell("passlint check --shard 4/3").out, "K from 1 to N, not `4/3`");
}

TEST(many_files_are_sieved_by_several_threads) {
    const char *folder = test_folder();
    test_shell("cd '%s'; for i in $(seq 600); do echo true >$i.sh; done", folder);
    put(folder, "300.sh", "mlir-opt --csee\n");
    assert_string_equal(findings(folder, "-j4"), "300.sh:1:12 [unknown-pass]\n");
}

TEST(a_module_is_checked_with_its_pipeline_and_not_again_alone) {
    const char *folder = test_folder();
    put(folder, "k/a.mlir", test_read("testdata/readers/loop.mlir"));
    put(folder, "k/b.mlir", test_read("testdata/readers/loop.mlir"));
    put(folder, "k/deep/c.mlir", test_read("testdata/readers/loop.mlir"));
    put(folder, "a.passlint.yaml", "inputs: [k/*.mlir]\npasses: [cse]\n");
    assert_string_equal(test_shell("passlint check '%s' " SUMMARY, folder).out,
                        "\"checked\":3,\"skipped\":0\n");
}

TEST(what_feeds_a_translator_must_reach_llvm_and_a_test_need_not) {
    const char *folder = test_folder(), *module = test_read("testdata/readers/loop.mlir");
    const char *form = "// RUN: mlir-opt %%s --convert-to-llvm | %s\n%s";
    put(folder, "test.mlir", text_format(ARENA, form, "FileCheck %s", module));
    put(folder, "run.mlir", text_format(ARENA, form, "mlir-translate --mlir-to-llvmir", module));
    assert_string_equal(findings(folder, "test.mlir"), "");
    assert_contains(findings(folder, "run.mlir"), "[missing-conversion]");
}

TEST(another_tools_passes_are_skipped_with_one_note) {
    const Ran ran = test_shell("passlint check --format concise testdata/readers/lit");
    const char *note = strstr(ran.out, "[skipped-input]");
    assert_true(note && !strstr(note + 1, "[skipped-input]"));
    assert_int_equal(ran.status, 0);
}

TEST(what_cannot_be_known_or_is_meant_to_fail_gives_no_finding) {
    assert_string_equal(findings("testdata/readers",
                                 "shell/quiet.sh markdown/quiet.md python/quiet.py "
                                 "--disable skipped-input"),
                        "");
}

TEST(bytecode_and_a_reproducer_are_read_as_mlir_writes_them) {
    const char *folder = test_folder();
    test_shell("mlir-opt testdata/readers/loop.mlir --emit-bytecode -o '%s/a.mlirbc'", folder);
    assert_string_equal(findings(folder, "a.mlirbc -p to-llvm"), "");
    assert_contains(findings(folder, "a.mlirbc -p --convert-to-llvm --target cpu"),
                    "[missing-conversion]");
    test_shell("mlir-opt testdata/readers/loop.mlir --pass-pipeline='builtin.module(func.func("
               "cse),lower-affine)' --mlir-generate-reproducer='%s/r.mlir'",
               folder);
    assert_string_equal(test_shell("passlint import '%s/r.mlir' --as text", folder).out,
                        "builtin.module(func.func(cse),lower-affine)\n");
}

TEST(paths_may_hold_spaces_and_any_letters_and_be_links) {
    const char *folder = test_folder();
    put(folder, "gr\u00F6\u00DFe \u540D/a b.mlir", "// RUN: mlir-opt %s --csee\nmodule {}\n");
    put(folder, "s.passlint.yaml", "inputs: [link.mlir, 'gr\u00F6*/*.mlir']\npasses: [cse]\n");
    test_shell("cd '%s'; ln -s gr*/*.mlir link.mlir", folder);
    assert_string_equal(findings(folder, "gr*"),
                        "gr\u00F6\u00DFe \u540D/a b.mlir:1:23 [unknown-pass]\n");
    assert_string_equal(test_shell("passlint check '%s/s.passlint.yaml' " SUMMARY, folder).out,
                        "\"checked\":2,\"skipped\":0\n");
}

TEST(columns_count_characters_and_carets_count_cells) {
    const char *folder = test_folder();
    put(folder, "a.sh", "\tmlir-opt \u540D\u524D.mlir --csee\n");
    assert_contains(test_shell("cd '%s'; passlint check a.sh", folder).out,
                    "a.sh:1:21\n   |\n"
                    " 1 |     mlir-opt \u540D\u524D.mlir --csee\n"
                    "   |                          ^^^^");
}

TEST(text_that_only_looks_right_is_named) {
    const char *const cases[][3] = {
        {"a.sh", "mlir-opt a.mlir \u2013cse\n", "a typographic dash"},
        {"a.sh", "mlir-opt a.mlir -p \u201Cany(cse)\u201D\n", "a typographic quote"},
        {"a.yaml", "passes:\n\t- cse\n", "this is a tab"},
        {"a.yaml", "passes:\n-\u00A0cse\n", "no-break space"},
        {"a.yaml", "version:\u00A01\npasses: []\n", "line 1 holds a no-break space"},
        {"a.mlir", "// RUN: mlir-opt %s\rmodule {}\r", "CR alone"},
        {"a.yaml", "```yaml\npasses: []\n```\n", "Markdown fences"},
        {"a.mlir", "\xFF\xFEm", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(test_shell("passlint check --format concise '%s'",
                                   test_write(test_folder(), cases[i][0], cases[i][1]))
                            .out,
                        cases[i][2]);
}

TEST(import_prints_each_form) {
    const char *const commands[] = {
        "shell/variables.sh",
        "lit/runner.mlir --as flags",
        "make/rules.mk --as text",
        "text/nested.txt",
        "text/nested.txt --as cpp",
        "text/nested.txt --as flags",
        "text/flags.txt",
        "cpp/opaque.cpp --as text",
        "python/strings.py",
        "python/strings.py:14",
        "loop.mlir",
        "-p to-llvm",
        "spec/flow.passlint.yaml",
        "../pipelines/to-llvm.passlint.yaml",
    };
    Buffer out = {.arena = ARENA};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Ran ran = test_shell("cd testdata/readers; passlint import %s", commands[i]);
        buffer_format(&out, "$ passlint import %s\n%s%s(exit %d)\n\n", commands[i], ran.out,
                      ran.err, ran.status);
    }
    assert_golden("testdata/readers/import.golden", buffer_text(&out));
}

TEST(the_usual_prompts_are_dropped) {
    static const char *const PROMPTS[] = {
        "#",
        "(base) $",
        "(venv) me@box:~/x$",
        "[me@box x]$",
        "[root@box x]#",
        "root@box:/w#",
        "me@mac x %",
        "❯",
        "➜  x git:(main) ✗",
    };
    const char *folder = test_folder();
    test_write(folder, "m.mlir", "func.func private @f()\n");
    for (size_t i = 0; i < COUNT_OF(PROMPTS); i++) {
        test_write(folder, "pasted",
                   text_format(arena_permanent(), "%s mlir-opt m.mlir --sccp\n", PROMPTS[i]));
        assert_ran(test_shell("cd %s; passlint import pasted", folder), 0, "passes:\n  - sccp\n");
        assert_ran(test_shell("cd %s; passlint check -p \"$(sed s/sccp/scpp/ pasted)\"", folder), 1,
                   "no pass called `scpp`");
    }
    test_write(folder, "pasted", "# mlir-opt m.mlir --scpp\n--cse\n");
    assert_ran(test_shell("cd %s; passlint check -p pasted", folder), 0, "no findings");
}

TESTS(RUN(a_walk_is_in_order_leaves_out_what_is_ignored_and_goes_past_a_bad_file),
      RUN(the_shards_share_out_every_finding_once), RUN(many_files_are_sieved_by_several_threads),
      RUN(a_module_is_checked_with_its_pipeline_and_not_again_alone),
      RUN(what_feeds_a_translator_must_reach_llvm_and_a_test_need_not),
      RUN(another_tools_passes_are_skipped_with_one_note),
      RUN(what_cannot_be_known_or_is_meant_to_fail_gives_no_finding),
      RUN(bytecode_and_a_reproducer_are_read_as_mlir_writes_them),
      RUN(paths_may_hold_spaces_and_any_letters_and_be_links),
      RUN(columns_count_characters_and_carets_count_cells),
      RUN(text_that_only_looks_right_is_named), RUN(import_prints_each_form),
      RUN(the_usual_prompts_are_dropped))
