// Replays testdata/explain/transcripts/. A transcript starts with `$ COMMAND`, ends with the exit
// status, and has all the output between. What stands after a prompt is typed in. So to add one,
// write the first line and the lines `input> COMMAND`, and bless it.
#include "base/buffer.h"
#include "base/regex.h"
#include "testing/testing.h"

#include <glob.h>
#include <string.h>

static const char *typed_in(const char *transcript) {
    Buffer typed = {.arena = arena_permanent()};
    const Regex *prompt = regex_get("^(?:input|[\\d.+]+ [\\w-]+)> (.*\\n)", NULL);
    for (RegexMatch match; regex_find(prompt, str_of(transcript), 0, &match);) {
        buffer_add_str(&typed, match.groups[1]);
        transcript = match.groups[1].data + match.groups[1].length;
    }
    return buffer_text(&typed);
}

static void replay(const char *path) {
    const char *transcript = test_read(path), *folder = test_folder();
    const char *command = str_copy(arena_permanent(), (Str){transcript, strcspn(transcript, "\n")});
    assert_true(text_starts_with(command, "$ "));
    const char *input = test_write(test_folder(), "typed", typed_in(transcript));
    const Ran ran =
        test_shell("cp -R testdata/explain/. testdata/examples/norm.* '%s' && cd '%s' && "
                   "unset CUDA_HOME && { %s; } <'%s' 2>&1",
                   folder, folder, command + 2, input);
    assert_golden(
        path, text_format(arena_permanent(), "%s\n%s[exit %d]\n", command, ran.out, ran.status));
}

static void replay_all(const char *kind) {
    glob_t found;
    const char *pattern = text_format(arena_permanent(), "testdata/explain/transcripts/%s-*", kind);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    globfree(&found);
}

TEST(screens) { replay_all("screen"); }

TEST(sessions) { replay_all("session"); }

TEST(logs) { replay_all("log"); }

TESTS(RUN(screens), RUN(sessions), RUN(logs))
