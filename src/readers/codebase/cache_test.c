// One project serves all tests, since its files must be two seconds old before they are kept.
#include "readers/codebase/cache.h"
#include "readers/files/paths.h"
#include "testing/testing.h"

#include <stdlib.h>

#define KEPT "\"$XDG_CACHE_HOME\"/passlint/*.project"
#define LIST "passlint pass | sed -n '/own:/,$p' | tr -s ' '"

static const char LISTED[] = "This project's own:\nacme-fuse Fuse loops\nacme-tile Tile loops\n";

static const char *project(void) {
    static const char *folder;
    if (folder)
        return folder;
    folder = test_folder();
    test_write(folder, "CMakeLists.txt", "add_llvm_executable(acme-opt tool.cpp)\n");
    test_write(
        folder, "Tile.td",
        "def Tile : Pass<\"acme-tile\", \"acme::UnitOp\"> { let summary = \"Tile loops\";\n"
        "  let options = [Option<\"size\", \"size\", \"unsigned\", \"4\", \"Of a tile\">]; }\n");
    test_write(folder, "Ops.td",
               "def Acme_Dialect : Dialect { let name = \"acme\"; }\n"
               "def Acme_UnitOp : Op<Acme_Dialect, \"unit\">;\n");
    test_write(folder, "tool.cpp",
               "void f() { PassPipelineRegistration<>(\"acme-fuse\", \"Fuse loops\", build); }\n");
    test_shell("cd %s && seq -f '// line %%g' 30000 >large.h && sleep 2.1", folder);
    return folder;
}

// With a cache folder of its own.
static Ran in_project(const char *commands) {
    return test_shell("export XDG_CACHE_HOME=%s; cd %s && { %s\n}", test_folder(), project(),
                      commands);
}

TEST(a_second_run_gives_the_same_and_leaves_the_cache_alone) {
    const Ran ran =
        in_project("first=$(passlint pass acme-tile) && before=$(stat -c '%i %y' " KEPT ") && "
                   "test \"$(passlint pass acme-tile)\" = \"$first\" && "
                   "test \"$(stat -c '%i %y' " KEPT ")\" = \"$before\" && echo \"$first\"");
    assert_ran(ran, 0, "declared at Tile.td:1\n  runs on     acme.unit\n");
    assert_contains(ran.out, "size=<uint>  default: 4");
}

static Cache read_two_files(void) {
    Arena *arena = arena_permanent();
    Cache cache = cache_open(arena, project());
    assert_true(cache_declarations(&cache, path_join(arena, project(), "Tile.td")).length > 0);
    assert_int_equal(cache_declarations(&cache, path_join(arena, project(), "large.h")).length, 0);
    cache_close(&cache);
    return cache;
}

TEST(a_file_that_is_kept_is_not_read_again) {
    setenv("XDG_CACHE_HOME", test_folder(), true);
    assert_int_equal(read_two_files().misses, 2);
    assert_int_equal(read_two_files().hits, 2);
}

TEST(a_damaged_cache_is_passed_over) {
    static const char *const DAMAGES[] = {"sed -i s/acme-tile/acme-evil/ " KEPT,
                                          "truncate -s -9 " KEPT, "truncate -s 0 " KEPT,
                                          "f=$(echo " KEPT "); rm $f; mkfifo $f"};
    for (size_t i = 0; i < COUNT_OF(DAMAGES); i++)
        assert_string_equal(
            in_project(text_format(arena_permanent(),
                                   "passlint pass >/dev/null && { %s; } && " LIST, DAMAGES[i]))
                .out,
            LISTED);
}

TEST(no_cache_is_needed) {
    assert_string_equal(
        in_project("export PASSLINT_NO_CACHE=1; " LIST "; ls -A $XDG_CACHE_HOME").out, LISTED);
    const Ran ran = in_project("export XDG_CACHE_HOME=/dev/null; " LIST);
    assert_string_equal(ran.out, LISTED);
    assert_string_equal(ran.err, "");
}

TEST(a_small_project_has_none_and_an_unused_one_goes) {
    assert_string_equal(in_project("cd $(mktemp -d -p $XDG_CACHE_HOME) && touch CMakeLists.txt && "
                                   "passlint pass >/dev/null; ls .. | grep passlint")
                            .out,
                        "");
    assert_string_equal(
        in_project("cd $XDG_CACHE_HOME && mkdir passlint && touch -d '40 days ago' "
                   "passlint/old.project passlint/other && "
                   "touch passlint/new.project && cd - >/dev/null && passlint pass >/dev/null; "
                   "ls $XDG_CACHE_HOME/passlint | grep -v '^[0-9a-f]*\\.project'")
            .out,
        "new.project\nother\n");
}

TEST(an_output_does_not_replace_a_file_that_is_kept) {
    assert_ran(
        in_project(
            "passlint pass >/dev/null; passlint check -p acme-fuse --format json --output Tile.td"),
        2, "bad-input");
}

// The edit keeps the size, the inode and the time of modification. It comes last.
TEST(a_change_is_seen_at_once_and_when_it_has_settled) {
    const Ran ran = in_project("passlint pass >/dev/null; cp -p Tile.td old && sed "
                               "s/acme-tile/acme-peel/ old 1<>Tile.td && "
                               "touch -r old Tile.td && rm tool.cpp && " LIST
                               " && sleep 2.1 && " LIST " && " LIST);
    assert_string_equal(ran.out, "This project's own:\nacme-peel Tile loops\n"
                                 "This project's own:\nacme-peel Tile loops\n"
                                 "This project's own:\nacme-peel Tile loops\n");
}

TESTS(RUN(a_second_run_gives_the_same_and_leaves_the_cache_alone),
      RUN(a_file_that_is_kept_is_not_read_again), RUN(a_damaged_cache_is_passed_over),
      RUN(no_cache_is_needed), RUN(a_small_project_has_none_and_an_unused_one_goes),
      RUN(an_output_does_not_replace_a_file_that_is_kept),
      RUN(a_change_is_seen_at_once_and_when_it_has_settled))
