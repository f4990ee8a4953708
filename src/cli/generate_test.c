// Each generated file is given to the program that it is for.
#include "testing/testing.h"

#include <string.h>

static const char *generated(const char *what, const char *name) {
    const Ran ran = test_shell("passlint generate %s", what);
    assert_int_equal(ran.status, 0);
    return test_write(test_folder(), name, ran.out);
}

TEST(the_rule_manual_is_current) {
    assert_golden("docs/rules.md", test_shell("passlint generate rules").out);
}

TEST(the_man_page_renders_without_a_warning) {
    const Ran ran =
        test_shell("groff -man -ww -Tascii -P-cbou '%s'", generated("man", "passlint.1"));
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "-p, --pipeline PIPELINE");
    assert_contains(ran.out, "misordered-conversion (error)");
}

static const char *bash_offers(const char *words) {
    return test_shell("bash -c '. \"$0\"; COMP_WORDS=(passlint \"$@\"); COMP_CWORD=$#; _passlint; "
                      "echo \"${COMPREPLY[*]}\"' '%s' %s",
                      generated("bash", "passlint"), words)
        .out;
}

TEST(bash_completes) {
    assert_string_equal(bash_offers("che"), "check\n");
    assert_string_equal(bash_offers("check --sta"), "--static\n");
    assert_string_equal(bash_offers("verify --sta"), "\n");
    assert_string_equal(bash_offers("check --format git"), "github gitlab\n");
    assert_string_equal(bash_offers("check --target = nv"), "nvvm\n");
    assert_string_equal(bash_offers("rule misord"), "misordered-conversion\n");
}

// zsh completes only at a terminal, so the keys are typed into one.
TEST(zsh_completes) {
    const char *script =
        test_write(test_folder(), "type.zsh",
                   "zmodload zsh/zpty\n"
                   "zpty shell zsh -f -i\n"
                   "zpty -w shell \"fpath=(${1:h} \\$fpath); autoload compinit; compinit -u -D\"\n"
                   "zpty -w shell 'passlint() { print -r \"got:${*}:end\" }'\n"
                   "zpty -w shell $'passlint che\\t--sta\\t--format sar\\t--enable misord\\t'\n"
                   "zpty -r shell line '*got:check*:end*'\n"
                   "print -r $line\n");
    assert_contains(
        test_shell("TERM=xterm timeout 120 zsh -f '%s' '%s'", script, generated("zsh", "_passlint"))
            .out,
        "got:check --static --format sarif --enable misordered-conversion:end");
}

TEST(fish_completes) {
    const Ran ran = test_shell("HOME='%s' fish -c 'source %s; complete -C \"passlint che\"; "
                               "complete -C \"passlint check --format sar\"'",
                               test_folder(), generated("fish", "passlint.fish"));
    assert_true(text_starts_with(ran.out, "check\tReport faults"));
    assert_contains(ran.out, "\nsarif\t");
}

TEST(doctor_tries_libraries_targets_and_the_configuration) {
    const char *folder = test_folder();
    test_write(folder, "passlint.yaml", "version: 1\nrules: {alloca-in-loop: off}\n");
    const Ran well = test_shell("cd '%s' && mkdir below && cd below && passlint doctor", folder);
    assert_int_equal(well.status, 0);
    assert_null(strstr(well.out, "missing"));
    assert_contains(well.out, "/libmlir_c_runner_utils.so");
    assert_contains(well.out, " ../passlint.yaml\n");
    assert_contains(well.out, "alloca-in-loop: off\n");
    test_write(folder, "passlint.yaml", "version: 2\n");
    const Ran ill = test_shell("passlint doctor '%s'", folder);
    assert_int_equal(ill.status, 1);
    assert_contains(ill.out, "upgrade passlint");
}

TESTS(RUN(the_rule_manual_is_current), RUN(the_man_page_renders_without_a_warning),
      RUN(bash_completes), RUN(zsh_completes), RUN(fish_completes),
      RUN(doctor_tries_libraries_targets_and_the_configuration))
