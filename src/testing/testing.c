#include "testing/testing.h"

#include "base/buffer.h"
#include "base/source.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char root[4096];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_root(void) { nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

const char *test_folder(void) {
    if (!*root) {
        const char *temporary = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/passlint-test-XXXXXX", temporary ? temporary : P_tmpdir);
        assert_non_null(mkdtemp(root));
        atexit(remove_root);
    }
    char *folder = text_format(arena_permanent(), "%s/XXXXXX", root);
    assert_non_null(mkdtemp(folder));
    return folder;
}

Ran test_shell_in_copy(const char *patterns, const char *commands) {
    const char *folder = test_folder();
    return test_shell("cp %s '%s' && cd '%s' && { %s\n}", patterns, folder, folder, commands);
}

const char *test_read(const char *path) {
    const char *reason = NULL;
    const Str bytes = bytes_read(arena_permanent(), path, &reason);
    if (!bytes.data)
        fail_msg("cannot read %s: %s", path, reason);
    return bytes.data ? bytes.data : "";
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    if (file) {
        fputs(text, file);
        assert_int_equal(fclose(file), 0);
    }
}

const char *test_write(const char *folder, const char *name, const char *text) {
    const char *path = text_format(arena_permanent(), "%s/%s", folder, name);
    write_file(path, text);
    return path;
}

Ran test_shell(const char *format, ...) {
    Arena *arena = arena_permanent();
    const char *folder = test_folder();
    Buffer script = {.arena = arena};
    buffer_format(&script, "exec </dev/null >'%s/out' 2>'%s/err'\n", folder, folder);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&script, format, arguments);
    va_end(arguments);
    const pid_t child = fork();
    if (child == 0) {
        execlp("sh", "sh", "-c", buffer_text(&script), (char *)NULL);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (Ran){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                 test_read(text_format(arena, "%s/out", folder)),
                 test_read(text_format(arena, "%s/err", folder))};
}

void test_seed(uint32_t seed) { srand48(seed); }

size_t test_random(size_t bound) { return (size_t)(drand48() * (double)bound); }

void assert_golden(const char *path, const char *actual) {
    if (getenv("PASSLINT_BLESS"))
        write_file(path, actual);
    if (!text_equal(test_read(path), actual))
        fail_msg(
            "the output is not that of %s:\n%s", path,
            test_shell("diff -u '%s' '%s'", path, test_write(test_folder(), "actual", actual)).out);
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text ? text : "(null)");
}

void assert_ran(Ran ran, int status, const char *part) {
    assert_contains(ran.out, part);
    assert_int_equal(ran.status, status);
}
