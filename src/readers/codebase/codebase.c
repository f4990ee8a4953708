#include "readers/codebase/codebase.h"

#include "readers/codebase/cache.h"
#include "readers/codebase/learning.h"
#include "readers/codebase/root.h"
#include "readers/files/paths.h"
#include "readers/shell/flags.h"

#include <string.h>

typedef struct {
    ProjectRoot root;
    bool pins_llvm;
    const Codebase *codebase; // NULL until it is read
} KnownProject;

static struct {
    Arena *arena;
    Map by_folder, by_root; // to KnownProject
    const char *last_folder;
} known;

static const Codebase *learn(Arena *arena, const ProjectRoot *root) {
    Learning learning = learning_start(arena);
    const Texts paths = project_sources(arena, root);
    Cache cache = cache_open(arena, root->folder);
    VEC_EACH(path, &paths)
        learning_add(&learning, *path, cache_declarations(&cache, *path));
    cache_close(&cache);
    return learning_finish(&learning);
}

static Arena *known_arena(void) {
    if (!known.arena)
        known.by_folder.arena = known.by_root.arena = known.arena = arena_new();
    return known.arena;
}

static KnownProject *project_at(ProjectRoot root) {
    KnownProject *project = map_get(&known.by_root, str_of(root.folder));
    if (!project) {
        map_put(&known.by_root, str_of(root.folder), project = NEW(known.arena, KnownProject));
        *project = (KnownProject){root, project_pins_llvm(known.arena, &root), NULL};
    }
    return project;
}

static KnownProject *project_holding(const char *path) {
    Arena *arena = known_arena();
    const Str folder = {path, path_is_on_disk(path) ? (size_t)(path_name(path) - path) : 0};
    KnownProject *project = map_get(&known.by_folder, folder);
    if (!project)
        map_put(&known.by_folder, folder,
                project = project_at(project_root(arena, str_copy(arena, folder))));
    return project;
}

const Codebase *codebase_of(const char *path) {
    KnownProject *project = project_holding(path);
    if (!project->codebase)
        project->codebase = learn(known.arena, &project->root);
    known.last_folder = project->root.folder;
    return project->codebase;
}

const char *codebase_last_folder(void) { return known.last_folder; }

bool codebase_preload(const char *folder) {
    Arena *arena = known_arena();
    if (map_get(&known.by_root, str_of(folder)))
        return false;
    KnownProject *project = project_at(project_root_at(arena, text_copy(arena, folder)));
    project->codebase = learn(arena, &project->root);
    return true;
}

bool codebase_pins_llvm(const char *path) { return project_holding(path)->pins_llvm; }

void codebase_forget(void) {
    if (known.arena)
        arena_free(known.arena);
    memset(&known, 0, sizeof known);
}

bool codebase_has_tool(const Codebase *codebase) {
    return codebase->passes.count || codebase->tools.count || codebase->has_script_tool;
}

const PassInfo *codebase_pass(const Codebase *codebase, const char *name) {
    return codebase ? map_get(&codebase->passes, str_of(name)) : NULL;
}

const PassInfo *codebase_factory(const Codebase *codebase, const char *function) {
    const char *name = codebase ? map_get(&codebase->factories, str_of(function)) : NULL;
    return name ? codebase_pass(codebase, name) : NULL;
}

const PassInfo *codebase_builder(const Codebase *codebase, const char *function) {
    return codebase ? map_get(&codebase->builders, str_of(function)) : NULL;
}

bool codebase_has_dialect_of(const Codebase *codebase, const char *name) {
    return codebase && map_get(&codebase->dialects, (Str){name, strcspn(name, ".")});
}

bool codebase_has_op(const Codebase *codebase, const char *op) {
    return codebase && map_get(&codebase->ops, str_of(op));
}

static const char *stock_op_of_class(const char *class_name) {
    const Yaml *classes = tools_section("op-classes");
    for (size_t i = 0; i < yaml_count(classes); i++)
        if (yaml_any_matches(yaml_at(classes, i), class_name))
            return yaml_key(classes, i)->text;
    return NULL;
}

// A bare name that both have depends on the namespace around it, which is not known.
const char *codebase_op_of_class(const Codebase *codebase, const char *class_name) {
    const char *name = class_name + strspn(class_name, ":");
    const bool is_in_mlir = text_starts_with(name, "mlir::");
    name += is_in_mlir ? strlen("mlir::") : 0;
    const char *stock = stock_op_of_class(name);
    for (const char *colons; (colons = strstr(name, "::")) && strstr(colons + 2, "::");)
        name = colons + 2;
    const char *own = codebase ? map_get(&codebase->op_classes, str_of(name)) : NULL;
    if (stock)
        return !own || is_in_mlir ? stock : NULL;
    return own && *own ? own : NULL;
}
