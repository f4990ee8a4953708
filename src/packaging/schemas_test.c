// The JSON Schemas must accept what passlint accepts, and know the same keys.
#include "base/buffer.h"
#include "testing/testing.h"

#include <jansson.h>

// Prints the files that do not fit.
static const char *misfits(const char *schema, const char *files) {
    const Ran ran =
        test_shell("/usr/bin/python3 -c 'import json, sys, jsonschema, yaml\n"
                   "schema = json.load(open(sys.argv[1]))\n"
                   "jsonschema.Draft7Validator.check_schema(schema)\n"
                   "for path in sys.argv[2:]:\n"
                   "    data = json.loads(json.dumps(yaml.safe_load(open(path))))\n"
                   "    for error in jsonschema.Draft7Validator(schema).iter_errors(data):\n"
                   "        print(path, error.message)' docs/schemas/%s.json %s",
                   schema, files);
    assert_string_equal(ran.err, "");
    return ran.out;
}

TEST(accept_the_files_of_the_project) {
    assert_string_equal(misfits("rule", "rules/*.yaml testdata/rules/team/*.yaml"), "");
    assert_string_equal(misfits("spec", "pipelines/*.yaml testdata/project/*.passlint.yaml"), "");
    assert_string_equal(misfits("configuration", "testdata/project/every-key.yaml"), "");
}

TEST(refuse_slips) {
    const char *folder = test_folder();
    assert_contains(misfits("spec", test_write(folder, "a", "version: 1\npases: [cse]\n")),
                    "pases");
    assert_contains(misfits("spec", test_write(folder, "a", "version: 1\ntarget: cuda\n")), "cuda");
    assert_contains(misfits("rule", test_write(folder, "a", "version: 1\nid: Bad\n")), "Bad");
    assert_contains(
        misfits("configuration", test_write(folder, "a", "version: 1\nrules: {a: loud}")), "loud");
}

// passlint lists the keys that it knows when it meets one that it does not. `definition` names a
// part of the schema, or is NULL for the top.
static void assert_same_keys(const char *schema, const char *definition, const char *file,
                             const char *text, const char *arguments) {
    Arena *arena = arena_permanent();
    const char *folder = test_folder(), *key;
    json_t *value,
        *part = json_load_file(text_format(arena, "docs/schemas/%s.json", schema), 0, NULL);
    if (definition)
        part = json_object_get(json_object_get(part, "definitions"), definition);
    assert_non_null(part);
    Buffer keys = {.arena = arena};
    json_object_foreach(json_object_get(part, "properties"), key, value)
        buffer_format(&keys, "%s ", key);
    test_write(folder, file, text_format(arena, "version: 1\n%s\n", text));
    const Ran known = test_shell("cd '%s' && passlint check %s | grep -m 1 expected | "
                                 "grep -o '`[a-z-]*`' | tr -d '`' | sort",
                                 folder, arguments);
    assert_string_equal(known.out, test_shell("printf '%%s\\n' %s | sort", buffer_text(&keys)).out);
}

static void assert_same_rule_keys(const char *definition, const char *text) {
    assert_same_keys("rule", definition, "a.yaml", text, "--rules . -p cse");
}

TEST(know_the_keys_that_passlint_knows) {
    assert_same_keys("spec", NULL, "a.passlint.yaml", "zzzzzzzz: 1", ".");
    assert_same_keys("configuration", NULL, "passlint.yaml", "zzzzzzzz: 1", ".");
    assert_same_rule_keys(NULL, "zzzzzzzz: 1");
    assert_same_rule_keys("op", "match: {op: a, zzzzzzzz: 1}");
    assert_same_rule_keys("value", "match: {op: a, results: {0: {zzzzzzzz: 1}}}");
    assert_same_rule_keys("pass", "match: {pass: a, zzzzzzzz: 1}");
    assert_same_rule_keys("example", "examples: {fires: [{zzzzzzzz: 1}]}");
}

TESTS(RUN(accept_the_files_of_the_project), RUN(refuse_slips),
      RUN(know_the_keys_that_passlint_knows))
