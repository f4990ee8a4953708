#include "readers/codebase/root.h"

#include "base/allowed.h"
#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/files/walk.h"
#include "readers/shell/flags.h"

#include <string.h>
#include <unistd.h>

// A folder that is no project, such as a home folder, must not be searched for long.
enum { MOST_FOLDERS = 50000, MOST_FOLDERS_IF_UNCERTAIN = 300 };

static bool has_any(Arena *arena, const char *folder, const char *list) {
    const Yaml *names = tools_section(list);
    for (size_t i = 0; i < yaml_count(names); i++)
        if (access(path_join(arena, folder, yaml_at(names, i)->text), F_OK) == 0)
            return true;
    return false;
}

static bool file_matches(Arena *arena, const char *folder, const char *name, const char *pattern) {
    const char *path = path_join(arena, folder, name), *reason = NULL;
    const Source *source =
        path_is_file(path) ? source_read_named(arena, path, path, &reason) : NULL;
    return source && regex_test(pattern, source->text);
}

static const char *outermost_allowed(Arena *arena, const char *folder) {
    const Texts allowed = allowed_paths(arena);
    for (const char *at = folder; strlen(at = path_folder(arena, at)) > 1;)
        folder = texts_contain(&allowed, at) ? at : folder;
    return folder;
}

static bool may_be_top(Arena *arena, const char *folder) {
    return has_any(arena, folder, "project-files") || has_any(arena, folder, "top-files");
}

ProjectRoot project_root(Arena *arena, const char *folder) {
    folder = path_resolved(arena, folder);
    const char *repository = path_repository(arena, folder);
    if (repository && *repository == '/')
        return (ProjectRoot){path_resolved(arena, repository), true};
    const char *bound = outermost_allowed(arena, folder);
    ProjectRoot root = {bound, false};
    for (const char *at = folder;; at = path_folder(arena, at)) {
        if (may_be_top(arena, at))
            root = (ProjectRoot){at, true};
        if (strlen(at) <= strlen(bound))
            return root;
    }
}

ProjectRoot project_root_at(Arena *arena, const char *folder) {
    return (ProjectRoot){folder, path_repository(arena, folder) || may_be_top(arena, folder)};
}

bool project_may_declare(const char *path) {
    return tools_list("source-files", path_name(path)) ||
           tools_list("project-files", path_name(path));
}

typedef struct {
    Arena *arena;
    const ProjectRoot *root;
    size_t folders_left;
} SourceSearch;

static bool is_wanted(const char *path, bool is_folder, void *data) {
    SourceSearch *search = data;
    Arena *arena = search->arena;
    if (!is_folder)
        return project_may_declare(path);
    if (!search->folders_left)
        return false;
    search->folders_left--;
    if (!search->root->is_certain && has_any(arena, path, "project-files"))
        return false;
    if (has_any(arena, path, "foreign-folders"))
        return path_is_file(path_join(arena, path, ".git")) &&
               !has_any(arena, path, "llvm-files") &&
               file_matches(arena, path, "CMakeLists.txt", "MLIR");
    return !has_any(arena, path, "llvm-files");
}

Texts project_sources(Arena *arena, const ProjectRoot *root) {
    SourceSearch search = {arena, root,
                           root->is_certain ? MOST_FOLDERS : MOST_FOLDERS_IF_UNCERTAIN};
    return walk_chosen(arena, root->folder, (WalkChoice){is_wanted, &search});
}

bool project_pins_llvm(Arena *arena, const ProjectRoot *root) {
    const Yaml *pins = tools_section("llvm-pins");
    for (size_t i = 0; i < yaml_count(pins); i++)
        if (file_matches(arena, root->folder, yaml_key(pins, i)->text, yaml_at(pins, i)->text))
            return true;
    return false;
}
