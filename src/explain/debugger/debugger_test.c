// The debugger in a real terminal: a tmux server of its own takes the keys and draws the screen.
#include "base/regex.h"
#include "testing/testing.h"

#include <time.h>

enum { MOST_LOOKS = 1200 };

static const char *folder;

static Ran tmux(const char *command) {
    return test_shell("cd '%s' && tmux -f /dev/null -S socket %s", folder, command);
}

static int make_folder(void **state) {
    (void)state;
    folder = test_folder();
    return test_shell("cp testdata/examples/norm.* testdata/run/forever.mlir '%s'", folder).status;
}

static int close_terminal(void **state) {
    (void)state;
    tmux("kill-server");
    return 0;
}

static void open_terminal(const char *arguments) {
    test_write(folder, "start",
               text_format(arena_permanent(),
                           "trap : INT; unset NO_COLOR\n"
                           "HOME=$PWD XDG_STATE_HOME=$PWD/state passlint explain -i %s\n"
                           "echo \"exit $?\"; read -r line\n",
                           arguments));
    assert_int_equal(
        tmux("set -s exit-empty off \\; new-session -d -x 100 -y 50 'sh start'").status, 0);
}

// Types the keys, and waits until the screen ends with text that matches.
static void expect(const char *keys, const char *ending) {
    const char *pattern = text_format(arena_permanent(), "%s\\s*\\z", ending), *screen = "";
    if (*keys)
        assert_int_equal(tmux(text_format(arena_permanent(), "send-keys %s", keys)).status, 0);
    for (int look = 0; look < MOST_LOOKS; look++) {
        screen = tmux("capture-pane -p").out;
        if (regex_test(pattern, screen))
            return;
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    fail_msg("after %s, the screen does not end with %s:\n%s", keys, ending, screen);
}

TEST(edits_completes_and_remembers) {
    open_terminal("norm.passlint.yaml");
    expect("", "<- cause\\n(?s:.*)^input>");
    assert_contains(tmux("capture-pane -p -e").out, "\033[31m");
    expect("ne Tab", "^input> next");
    expect("Enter", "^1 lower-affine>");
    expect("Enter", "host \\+ +affine.apply.*\\n2 expand-strided-metadata>");
    expect("'why aff' Tab", "> why affine.apply");
    expect("Enter", "has already run by then\\n2 expand-strided-metadata>");
    expect("'insert convert-math-to-l' Tab",
           "^convert-math-to-libm +convert-math-to-llvm\\n.*> insert convert-math-to-l");
    expect("C-c", "to-l.*\\n2 expand-strided-metadata>");
    expect("'ove 1 af' C-a m C-e Tab exp Tab", "> move 1 after expand-strided-metadata");
    expect("Enter", "^verified: compiles.\\n2 lower-affine>");
    expect("Up Up", "^2 lower-affine> why affine.apply");
    expect("C-u C-d", "^Not saved: (?s:.*)^exit 0");
    tmux("kill-session");
    open_terminal("norm.passlint.yaml");
    expect("", "^input>");
    expect("Up", "^input> move 1 after expand-strided-metadata");
    expect("C-u quit Enter", "^exit 1");
}

TEST(ctrl_c_ends_only_the_command) {
    open_terminal("forever.mlir -p convert-to-llvm --run-timeout 600");
    expect("", "^input>");
    expect("'insert cse' Enter", "^1 cse>");
    expect("verify Enter", "^1 cse> verify");
    nanosleep(&(struct timespec){.tv_sec = 1}, NULL);
    expect("C-c", "^error: the command was interrupted\\n1 cse>");
    assert_string_equal(test_shell("sleep 1; for p in $(pgrep -x passlint); do "
                                   "[ \"$(readlink /proc/$p/cwd)\" = '%s' ] && echo one; done",
                                   folder)
                            .out,
                        "one\n");
    expect("next Enter", "Every pass runs, and every op is lowered.\\n2 convert-to-llvm>");
    expect("undo Enter", "^undone: insert `cse` at the front(?s:.*)>");
}

#define IN_A_TERMINAL(name) cmocka_unit_test_setup_teardown(name, make_folder, close_terminal)

TESTS(IN_A_TERMINAL(edits_completes_and_remembers), IN_A_TERMINAL(ctrl_c_ends_only_the_command))
