#include "readers/writing/read_back.h"

#include "catalog/catalog.h"
#include "readers/files/paths.h"
#include "readers/files/walk.h"
#include "readers/writing/commit.h"

#include <string.h>

ReadBack read_back(Arena *arena, const Home *home, const TextEdits *edits) {
    Map files = {.arena = arena};
    Diagnostics unreported = {.arena = arena};
    Buffer rest = {.arena = arena};
    const FileChanges changes = changes_from(arena, edits);
    const Reading reading = {arena,
                             &unreported,
                             &files,
                             .release = home->release,
                             .holder = home->holder,
                             .rest = &rest,
                             .changes = &changes,
                             .falls_back = home->falls_back};
    const Founds founds =
        reading_run(reading, home->reader, reading_edited(&reading, home->source));
    return (ReadBack){founds, buffer_text(&rest)};
}

bool read_backs_agree(const ReadBack *left, const ReadBack *right) {
    return left->founds.count == right->founds.count && text_equal(left->rest, right->rest);
}

static bool is_new_name(const Found *found, const Step *old, const Step *new) {
    const int release = found->pair.release         ? found->pair.release
                        : found->pair.home->release ? found->pair.home->release
                                                    : RELEASE_LINKED;
    return !found->pair.tool && !catalog_find_in(old->name, release) &&
           catalog_find_in(new->name, release) && steps_share_options(old, new);
}

bool found_is_kept(const Found *before, const Found *after) {
    const Pipeline *old = before->pair.pipeline, *new = after->pair.pipeline;
    if (!old || !new)
        return old == new;
    bool is_so = old->steps.count == new->steps.count;
    for (size_t i = 0; is_so && i < old->steps.count; i++)
        is_so = steps_equal(&old->steps.items[i], &new->steps.items[i]) ||
                is_new_name(before, &old->steps.items[i], &new->steps.items[i]);
    return is_so;
}

bool homes_share_file(Arena *arena, const Home *left, const Home *right) {
    return left->source == right->source ||
           (text_equal(path_name(left->source->path), path_name(right->source->path)) &&
            text_equal(path_identity(arena, left->source->path),
                       path_identity(arena, right->source->path)));
}

// Any command may name a response file, which has no reader of its own.
static bool has_includes(Reader *reader, bool of_responses) {
    return reader == read_spec || reader == read_yaml || reader == read_shell ||
           reader == read_makefile ||
           (of_responses && (reader == read_module || reader == read_lit || reader == read_cmake));
}

static bool may_include(const char *path, bool is_folder, void *of_responses) {
    return *path_name(path) != '.' &&
           (is_folder || has_includes(reader_for_name(path), *(const bool *)of_responses));
}

// The repository around the file, or else its folder.
static void add_neighbours(Arena *arena, const char *path, Texts *roots, Homes *homes) {
    const char *folder = path_folder(arena, path), *top = path_repository(arena, folder);
    top = path_identity(arena, path_join(arena, top ? top : folder, "."));
    if (texts_contain(roots, top))
        return;
    VEC_PUSH(arena, roots, top);
    const Texts paths =
        walk_chosen(arena, top, (WalkChoice){may_include, &(bool){!reader_for_name(path)}});
    VEC_EACH(each, &paths) {
        const Source *source = source_read_named(arena, *each, *each, &(const char *){NULL});
        if (source)
            VEC_PUSH(arena, homes, (Home){reader_for_name(*each), source, .holder = *each});
    }
}

// A script and a spec run by themselves too, while the rules of an included Makefile are the
// includer's.
static bool is_user(const Home *home, const char *name) {
    if (text_equal(path_name(home->source->path), name) &&
        (home->reader == read_shell || home->reader == read_spec))
        return true;
    return has_includes(home->reader, true) && strstr(home->source->text, name);
}

Homes homes_including(Arena *arena, const TextEdits *edits, const Homes *known) {
    Homes candidates = {0}, users = {0};
    Texts names = {0}, roots = {0};
    VEC_EACH(home, known)
        VEC_PUSH(arena, &candidates, *home);
    VEC_EACH(edit, edits) {
        const char *path = edit->span.source->path;
        if (!path_is_on_disk(path) || reader_for_name(path) == read_module)
            continue;
        texts_add_once(arena, &names, path_name(path));
        add_neighbours(arena, path, &roots, &candidates);
    }
    for (size_t i = 0; i < names.count; i++) {
        VEC_EACH(home, &candidates) {
            if (!is_user(home, names.items[i]))
                continue;
            VEC_PUSH(arena, &users, *home);
            texts_add_once(arena, &names, path_name(home->source->path));
            home->reader = NULL;
        }
    }
    return users;
}
