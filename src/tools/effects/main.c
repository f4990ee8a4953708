// measure-effects [--check] REPOSITORY
//
// Regenerates rules/passes/effects/ from testdata/probes/ and the linked MLIR. With --check it
// writes nothing, and exits 1 if a file would change.
#include "tools/effects/measure.h"

#include <glob.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CURRENT_RELEASE[] = "22";

// What every pass built on the greedy driver does, measured as if it were a pass.
static const char FOLDING[] = "_folding";
static const char ONLY_FOLD[] = "canonicalize{enable-patterns=none region-simplify=disabled}";

static _Noreturn void give_up(const char *what, const char *why) {
    (void)fprintf(stderr, "measure-effects: %s: %s\n", what, why);
    exit(2);
}

static const Source *read_file(const char *path) {
    const char *reason = NULL;
    const Source *source = source_read(arena_permanent(), path, &reason);
    if (!source)
        give_up(path, reason);
    return source;
}

static const Yaml *read_yaml(const char *root, const char *name) {
    Diagnostics errors = {.arena = arena_permanent()};
    const char *path = text_format(errors.arena, "%s/%s", root, name);
    const Yaml *yaml = yaml_parse(errors.arena, read_file(path), &errors);
    if (!yaml)
        give_up(path, errors.items[0]->message);
    return yaml;
}

static Texts files_matching(const char *folder, const char *pattern) {
    Arena *arena = arena_permanent();
    Texts paths = {0};
    glob_t found;
    if (glob(text_format(arena, "%s/%s", folder, pattern), 0, NULL, &found) != 0)
        return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        VEC_PUSH(arena, &paths, text_copy(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

// Every dialect is loaded before the first fork, so op names have one address in all processes.
static MlirContext full_context(void) {
    const MlirDialectRegistry registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
    mlirRegisterAllPasses();
    const MlirContext context = mlirContextCreateWithRegistry(registry, false);
    mlirContextLoadAllAvailableDialects(context);
    mlirDialectRegistryDestroy(registry);
    return context;
}

static void add_variant(Measure *measure, Variant variant) {
    const char *text = variant.pass == FOLDING
                           ? ONLY_FOLD
                           : text_format(measure->arena, "%s{%s}", variant.pass, variant.options);
    if (variant.anchor)
        text = text_format(measure->arena, "%s(%s)", variant.anchor, text);
    variant.sample_index.arena = variant.reached.arena = measure->arena;
    variant.text = text;
    variant.manager = manager_from_text(measure->context, text);
    if (mlirPassManagerIsNull(variant.manager))
        give_up(text, "the linked MLIR does not accept this pass; run `./dev registry` first");
    VEC_PUSH(measure->arena, &measure->variants, variant);
}

// A pass on an interface runs on func.func here.
static const char *anchor_of(const Yaml *entry) {
    const char *anchor =
        yaml_get(entry, "interface") ? "func.func" : yaml_get_text(entry, "anchor");
    return text_equal(anchor, "builtin.module") ? NULL : anchor;
}

static void add_pass(Measure *measure, const Yaml *plan, const char *pass, const Yaml *entry) {
    const Texts explored = yaml_texts(measure->arena, yaml_get(plan, "explore"));
    const size_t before = measure->variants.count, length = strlen(pass);
    Variant variant = {.pass = pass, .options = "", .anchor = anchor_of(entry)};
    variant.is_stateful = yaml_any_matches(yaml_get(plan, "stateful"), pass);
    VEC_EACH(text, &explored) {
        if (strcspn(*text, "{") != length || !text_starts_with(*text, pass))
            continue;
        const char *options = *text + length + ((*text)[length] == '{');
        variant.options = str_copy(measure->arena, (Str){options, strcspn(options, "}")});
        variant.explores = true;
        add_variant(measure, variant);
    }
    if (measure->variants.count == before && !yaml_any_matches(yaml_get(plan, "skip"), pass))
        add_variant(measure, variant);
}

static void add_passes(Measure *measure, const Yaml *plan, const Yaml *passes) {
    for (size_t i = 0; i < yaml_count(passes); i++) {
        const char *pass = yaml_text(yaml_key(passes, i));
        const Yaml *entry = yaml_at(passes, i);
        if (text_ends_with(yaml_get_text(entry, "releases"), CURRENT_RELEASE) &&
            !yaml_get_flag(entry, "pipeline") && !yaml_get_flag(entry, "test"))
            add_pass(measure, plan, pass, entry);
    }
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        give_up(path, "cannot write it");
}

// Gives the number of files that differ.
static size_t update(const char *folder, const OutputFiles *files, bool only_checks) {
    const Texts old = files_matching(folder, "*.yaml");
    Texts paths = {0};
    size_t differing = 0;
    VEC_EACH(file, files) {
        const char *path = text_format(arena_permanent(), "%s/%s", folder, file->name);
        VEC_PUSH(arena_permanent(), &paths, path);
        if (texts_contain(&old, path) && text_equal(read_file(path)->text, file->text))
            continue;
        printf("%s %s\n", only_checks ? "out of date:" : "wrote", path);
        differing++;
        if (!only_checks)
            write_file(path, file->text);
    }
    VEC_EACH(path, &old) {
        if (texts_contain(&paths, *path))
            continue;
        printf("%s %s\n", only_checks ? "left over:" : "removed", *path);
        differing++;
        if (!only_checks && remove(*path) != 0)
            give_up(*path, "cannot remove it");
    }
    return differing;
}

static Measure *prepare(const char *root) {
    Arena *arena = arena_new_shared();
    Measure *measure = NEW(arena, Measure);
    *measure = (Measure){.arena = arena, .context = full_context(), .final_names.arena = arena};
    const Yaml *plan = read_yaml(root, "testdata/probes/plan.yaml");
    const Texts finals = yaml_texts(arena, yaml_get(plan, "final"));
    VEC_EACH(dialect, &finals) {
        map_put(&measure->final_names, str_of(*dialect), text_format(arena, "%s.*", *dialect));
    }
    add_variant(measure, (Variant){.pass = FOLDING, .options = "", .explores = true});
    add_passes(measure, plan, yaml_get(read_yaml(root, "rules/passes/registry.yaml"), "passes"));
    const Texts probes = files_matching(root, "testdata/probes/*.probe");
    bool are_valid = true;
    VEC_EACH(path, &probes)
        are_valid &= probes_add(measure, read_file(*path));
    if (!are_valid)
        exit(2);
    return measure;
}

int main(int count, char **arguments) {
    const bool only_checks = count == 3 && text_equal(arguments[1], "--check");
    if (count != 2 + only_checks)
        give_up("usage", "measure-effects [--check] REPOSITORY");
    const char *root = arguments[count - 1];
    Measure *measure = prepare(root);
    explore(measure);
    const OutputFiles files = write_effects(measure, summarise(measure));
    const char *folder = text_format(measure->arena, "%s/rules/passes/effects", root);
    const size_t differing = update(folder, &files, only_checks);
    printf("%zu probes and %zu modules made of them, %zu runs, %zu crashes, %zu files differ\n",
           measure->probe_count, measure->modules.count - measure->probe_count, measure->run_count,
           measure->crash_count, differing);
    if (only_checks && differing)
        printf("run `./dev effects` and read the diff\n");
    return only_checks && differing ? 1 : 0;
}
