#include "base/embedded.h"
#include "base/regex.h"
#include "explain/log.h"
#include "testing/testing.h"

static const char *rules_in(const char *log) {
    Arena *arena = arena_permanent();
    Diagnostics found = {.arena = arena};
    log_explain(arena, &(Settings){.jobs = 1}, source_new(arena, "log", str_of(log)), 0, &found);
    Texts rules = {0};
    VEC_EACH(item, &found)
        texts_add_once(arena, &rules, (*item)->rule);
    return texts_join(arena, &rules, " ");
}

static void check_entry(const Yaml *entry) {
    Arena *arena = arena_permanent();
    Texts patterns = yaml_texts(arena, yaml_get(entry, "match"));
    assert_true(patterns.count);
    if (yaml_get(entry, "with"))
        VEC_PUSH(arena, &patterns, yaml_get_text(entry, "with"));
    VEC_EACH(pattern, &patterns)
        if (!regex_get(*pattern, NULL))
            fail_msg("%s does not compile", *pattern);
    if (yaml_get(entry, "holds"))
        return;
    assert_non_null(
        embedded_file(text_format(arena, "rules/%s.yaml", yaml_get_text(entry, "rule"))));
    assert_non_null(yaml_get_text(entry, "message"));
    assert_non_null(yaml_get_text(entry, "next"));
}

TEST(each_entry_is_complete) {
    size_t count = 0;
    for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
        const EmbeddedFile *file = &EMBEDDED_FILES[i];
        const Yaml *entries =
            embedded_is_in(file, "rules/logs/") ? yaml_get(file->yaml, "entries") : NULL;
        for (size_t at = 0; at < yaml_count(entries); at++, count++)
            check_entry(yaml_at(entries, at));
    }
    assert_true(count > 0);
}

// Each line of a list is `RULES | TEXT`.
static void for_each_case(const char *path, const char *(*log_of)(const char *text)) {
    size_t count = 0;
    const Regex *line = regex_get("^([\\w -]+?) +\\| (.*)$", NULL);
    const char *rest = test_read(path);
    for (RegexMatch match; regex_find(line, str_of(rest), 0, &match); count++) {
        const char *log = log_of(str_copy(arena_permanent(), match.groups[2]));
        if (!str_is(match.groups[1], rules_in(log)))
            fail_msg("%.*s\ngives %s:\n%s", (int)match.groups[0].length, match.groups[0].data,
                     rules_in(log), log);
        rest = match.groups[0].data + match.groups[0].length;
    }
    assert_true(count > 0);
}

static const char *as_it_is(const char *text) { return text; }

static const char *errors_of(const char *command) {
    return test_shell("cd testdata/explain; unset CUDA_HOME; export LLVM_DISABLE_SYMBOLIZATION=1; "
                      "norm=../examples/norm.mlir; { %s; } >/dev/null",
                      command)
        .err;
}

TEST(knows_what_the_stock_tools_print) {
    for_each_case("testdata/explain/logs/commands.txt", errors_of);
}

TEST(knows_other_releases_and_the_runtimes) {
    for_each_case("testdata/explain/logs/lines.txt", as_it_is);
}

TEST(sees_through_colours_and_margins) {
    static const char *const PREFIXES[] = {"2026-01-02T03:04:05.1234567Z ",
                                           "build\tRun tests\t2026-01-02T03:04:05.1Z ##[error]",
                                           "[12:00:01] ",
                                           "# | ",
                                           "E   ",
                                           "#12 3.456 ",
                                           "\033[1;31m"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        assert_string_equal(
            rules_in(text_format(
                arena_permanent(),
                "%s0.\tProgram \033[0marguments: mlir-opt a.mlir --gpu-to-cubin\r\n", PREFIXES[i])),
            "pass-failure deprecated-pass");
}

TEST(takes_any_bytes) {
    const Ran ran = test_shell("{ head -c 100000 \"$(command -v mlir-opt)\"; head -c 1000000 "
                               "/dev/zero | tr '\\0' '('; printf '\\nop was not bufferized'; } | "
                               "passlint explain --log - --format json | python3 -m json.tool");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "an op on tensors cannot be bufferized");
}

TESTS(RUN(each_entry_is_complete), RUN(knows_what_the_stock_tools_print),
      RUN(knows_other_releases_and_the_runtimes), RUN(sees_through_colours_and_margins),
      RUN(takes_any_bytes))
