// The GitHub Action and the examples in docs/ci.md. Their scripts are run as a runner runs them.
#include "testing/testing.h"

// A scratch project with a broken spec, the action, and the page's example of that name.
static const char *project_with(const char *example) {
    const char *folder = test_folder();
    const Ran ran = test_shell(
        "mkdir -p '%s/.github/workflows' '%s/.git' '%s/a b' && cp action.yml '%s' && "
        "cp testdata/project/count.mlir testdata/project/broken.* '%s/a b' && "
        "awk '$0 == \"<!-- file: %s -->\" { on = 1; next } on && /^```/ { if (on++ > 1) exit; next "
        "} "
        "on > 1' docs/ci.md | sed 's|uses: .*/passlint@.*|uses: ./|' >'%s/%s' && test -s '%s/%s'",
        folder, folder, folder, folder, folder, example, folder, example, folder, example);
    assert_int_equal(ran.status, 0);
    return folder;
}

TEST(actionlint_accepts_the_action_and_its_workflow) {
    if (test_shell("command -v actionlint").status != 0)
        skip();
    const char *folder = project_with(".github/workflows/passlint.yml");
    const Ran ran = test_shell("cd '%s' && actionlint", folder);
    assert_string_equal(ran.out, "");
    assert_int_equal(ran.status, 0);
    assert_contains(
        test_shell("cd '%s' && sed -i 's/^  sarif:/  other:/' action.yml && actionlint", folder)
            .out,
        "input \"sarif\" is not defined");
}

static Ran run_action(const char *folder, const char *inputs) {
    return test_shell(
        "cd '%s' && /usr/bin/python3 -c 'import os, re, subprocess, sys, yaml\n"
        "action = yaml.safe_load(open(\"action.yml\"))\n"
        "inputs = {name: value[\"default\"] for name, value in action[\"inputs\"].items()}\n"
        "inputs.update(yaml.safe_load(sys.argv[1]))\n"
        "for step in action[\"runs\"][\"steps\"]:\n"
        "    for name, value in step[\"env\"].items():\n"
        "        os.environ[name] = inputs[re.search(r\"inputs.(\\w+)\", value)[1]]\n"
        "    status = subprocess.call([\"bash\", \"-eo\", \"pipefail\", \"-c\", step[\"run\"]])\n"
        "    if status: sys.exit(status)' '%s'",
        folder, inputs);
}

TEST(the_action_annotates_and_writes_sarif) {
    const char *folder = project_with(".github/workflows/passlint.yml");
    const Ran bad = run_action(folder, "{paths: \"a b\\n\", sarif: out.sarif}");
    assert_int_equal(bad.status, 1);
    assert_contains(bad.out,
                    "\n::error title=missing-conversion,file=a b/broken.passlint.yaml,line=");
    assert_contains(test_shell("cat '%s/out.sarif'", folder).out, "\"a%20b/broken.passlint.yaml\"");
    assert_int_equal(run_action(folder, "{flags: --disable *-conversion -j 1}").status, 0);
}

TEST(the_gitlab_job_leaves_the_report_that_it_names) {
    const Ran ran = test_shell(
        "cd '%s' && /usr/bin/python3 -c 'import json, os, yaml\n"
        "job = yaml.safe_load(open(\".gitlab-ci.yml\"))[\"passlint\"]\n"
        "status = os.system(\" && \".join(job[\"script\"])) >> 8\n"
        "print(status, "
        "json.load(open(job[\"artifacts\"][\"reports\"][\"codequality\"]))[0][\"check_name\"])'",
        project_with(".gitlab-ci.yml"));
    assert_contains(ran.out, "error[missing-conversion]");
    assert_contains(ran.out, "\n1 missing-conversion\n");
}

TESTS(RUN(actionlint_accepts_the_action_and_its_workflow),
      RUN(the_action_annotates_and_writes_sarif),
      RUN(the_gitlab_job_leaves_the_report_that_it_names))
