#include "readers/beyond.h"

#include "base/regex.h"
#include "catalog/op_registry.h"
#include "catalog/toolchain.h"
#include "pipeline/print.h"
#include "readers/codebase/slips.h"
#include "readers/files/paths.h"
#include "readers/module_text.h"
#include "readers/shell/flags.h"
#include "readers/textual.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Found *found;
    const Pair *pair;
} PairReading;

static const char *path_of(const Found *found) {
    const Home *home = found->pair.home;
    const bool is_in_file = home && path_is_on_disk(home->source->path);
    return is_in_file ? home->source->path : found->modules.count ? found->modules.items[0] : ".";
}

// A test's `mlir-opt` and Python's bindings come with the project. A script's tool is the user's.
static bool comes_with_project(Reader *reader) {
    return reader == read_module || reader == read_lit || reader == read_cpp ||
           reader == read_python || reader == read_yaml;
}

static bool has_own_release(const Found *found) {
    const char *path = path_of(found);
    const Home *home = found->pair.home;
    if (found->pair.tool)
        return true;
    if (home && comes_with_project(home->reader) && found->owner == OWNER_STOCK)
        return codebase_pins_llvm(path);
    return found->owner == OWNER_OTHER &&
           (codebase_pins_llvm(path) || codebase_has_tool(codebase_of(path)));
}

static void settle_release(const Request *request, const Found *found, Pair *pair) {
    pair->release = request->release ? request->release : pair->release;
    pair->release = toolchain()->is_listed ? toolchain()->release : pair->release;
    if (pair->release)
        return;
    const int stated = request->release_of ? request->release_of(path_of(found)) : 0;
    if (stated > RELEASE_LINKED)
        pair->doubt = DOUBT_NEWER;
    else if (stated)
        pair->release = stated;
    else if (found->owner != OWNER_PASSLINT && has_own_release(found))
        pair->doubt = DOUBT_UNKNOWN;
}

static bool is_foreign_name(const char *name, bool needs_dialect, const void *data) {
    const PairReading *reading = data;
    const Found *found = reading->found;
    const Pair *pair = reading->pair;
    if (toolchain_has_dialect_of(name))
        return false;
    if (tools_list("test-names", name) || codebase_has_dialect_of(pair->codebase, name) ||
        codebase_has_op(pair->codebase, name))
        return true;
    if (!op_has_known_dialect(name))
        return (found->owner == OWNER_OTHER || found->is_lenient) &&
               (needs_dialect || !pair->allows_unregistered_dialects);
    // A project may keep a dialect that MLIR has dropped, or have its own of that name.
    return found->pair.tool && !toolchain()->is_listed &&
           !op_has_dialect_in(name, pair->release ? pair->release : RELEASE_LINKED);
}

// What is written for passlint may have only MLIR's dialects and the project's. Most modules have
// only MLIR's, and then no source is read.
static bool is_projects_name(const char *name, bool needs_dialect, const void *data) {
    const PairReading *reading = data;
    const bool is_mlirs = text_starts_with(name, "transform.") && needs_dialect
                              ? op_releases(name) != 0
                              : op_has_dialect_in(name, RELEASE_LINKED);
    if (is_mlirs || toolchain()->is_listed || !reading->found->modules.count)
        return false;
    const Codebase *codebase = codebase_of(reading->found->modules.items[0]);
    return codebase_has_dialect_of(codebase, name) || codebase_has_op(codebase, name);
}

static bool has_foreign_anchor(const PairReading *reading, const Step *step) {
    for (size_t i = 0; i < step->depth; i++)
        if (strchr(step->anchors[i].name, '.') &&
            is_foreign_name(step->anchors[i].name, true, reading))
            return true;
    return false;
}

// Whether its tool may have passes that passlint has never heard of.
static bool may_have_more(const PairReading *reading, const char *name) {
    const Found *found = reading->found;
    return found->owner == OWNER_OTHER ||
           (found->owner == OWNER_STOCK &&
            (found->is_lenient || reading->pair->doubt || text_starts_with(name, "test-")));
}

static bool is_foreign_pass(const PairReading *reading, const Step *step, const char *name) {
    const PassInfo *pass = catalog_find(name);
    const Owner owner = reading->found->owner;
    const Toolchain *tool = toolchain();
    if (codebase_pass(reading->pair->codebase, name) || (pass && !toolchain_can_run(pass)))
        return true;
    if (owner == OWNER_PASSLINT || !*name)
        return false;
    if (!toolchain_pass(name) && texts_contain(&tool->flags, name))
        return true; // it may change what the passes do, and no file may pass it on
    if (tool->is_listed && pass && !toolchain_pass(name) &&
        (pass->is_test || (owner == OWNER_OTHER && pass->is_withheld)))
        return true;
    return (!pass && may_have_more(reading, name)) || has_foreign_anchor(reading, step);
}

// A variable of unknown value, or an example's `<size>` or `...`.
static bool has_hole(const PairReading *reading, const char *text) {
    return reading->found->owner != OWNER_PASSLINT &&
           (strchr(text, UNKNOWN_MARK) ||
            (reading->found->is_lenient && regex_test("[=({]<|\\.\\.\\.", text)));
}

// A slip in the name is certain even where the options are unknown.
static const char *meant_by(const PairReading *reading, const Step *step, bool is_holed) {
    const Codebase *codebase = reading->pair->codebase;
    const bool is_undeclared = !step->is_opaque && !catalog_find(step->name) &&
                               !codebase_pass(codebase, step->name) &&
                               !texts_contain(&toolchain()->flags, step->name);
    const char *meant = is_undeclared && !has_hole(reading, step->name)
                            ? slip_of_pass(reading->arena, codebase, step->name)
                            : NULL;
    const bool is_needed =
        is_holed || may_have_more(reading, step->name); // else the rule guesses better
    return meant && (is_needed || codebase_pass(codebase, meant)) ? meant : NULL;
}

// Flags nest a pass by themselves, so its place there says nothing.
static const PassInfo *known_in_text(const PairReading *reading, const Step *step,
                                     const Node *leaf) {
    const Codebase *codebase = reading->pair->codebase;
    const PassInfo *pass = codebase_pass(codebase, step->meant ? step->meant : step->name);
    PassInfo *fitted = pass ? pass_fitted_to(reading->arena, codebase, pass, step) : NULL;
    if (fitted && leaf->parent->syntax != &TEXT_SYNTAX && reading->pair->home->reader != read_spec)
        fitted->anchor = NULL;
    return fitted;
}

// A call in a branch or under the project's op is still a call of that pass.
static const PassInfo *known_in_code(const PairReading *reading, const Step *step) {
    const Codebase *codebase = reading->pair->codebase;
    const int release = reading->pair->release ? reading->pair->release : RELEASE_LINKED;
    const PassInfo *pass = codebase_pass(codebase, step->name);
    if (!pass && codebase && codebase->passes.count)
        return catalog_find_in(step->name, release) ? catalog_find(step->name)
                                                    : codebase_builder(codebase, step->name);
    return pass ? pass_fitted_to(reading->arena, codebase, pass, step) : NULL;
}

static Skip mark_step(const PairReading *reading, Step *step, const Node *leaf) {
    const char *text = step_print_nested(reading->arena, step);
    const bool is_holed = has_hole(reading, text);
    Skip skip = {SKIP_NONE, step->span.source ? step->span : reading->pair->pipeline->span,
                 step->name};
    step->meant = meant_by(reading, step, is_holed);
    if (is_holed)
        skip = (Skip){SKIP_UNKNOWN_VALUE, skip.span, text};
    else if (step->is_opaque)
        skip.reason = SKIP_UNKNOWN_STEP;
    else if (is_foreign_pass(reading, step, step->meant ? step->meant : step->name))
        skip.reason = SKIP_OWN_PASS;
    if (skip.reason && !is_holed && reading->pair->home &&
        reading->pair->home->reader == read_cpp && !reading->pair->tool)
        step->known = known_in_code(reading, step);
    else if (skip.reason == SKIP_OWN_PASS)
        step->known = known_in_text(reading, step, leaf);
    step->is_opaque = skip.reason != SKIP_NONE;
    return skip;
}

// With no module there is nothing to run, and nothing says what the project's own passes lower. So
// such a pipeline is checked in full if each of its steps is known.
static void mark_steps(const PairReading *reading, Pair *pair, Skip *reason) {
    Pipeline *pipeline = arena_copy(reading->arena, pair->pipeline, 1, sizeof *pipeline);
    pipeline->steps.items =
        arena_copy(reading->arena, pipeline->steps.items, pipeline->steps.count, sizeof(Step));
    pipeline->steps.capacity = pipeline->steps.count;
    Skip first = {0}, first_unknown = {0};
    bool has_own = false;
    for (size_t i = 0; i < pipeline->steps.count; i++) {
        Step *step = &pipeline->steps.items[i];
        const Skip skip = mark_step(reading, step, reading->found->layout->leaves.items[i]);
        has_own |= step->known && step->known->declared_at;
        first = first.reason ? first : skip;
        first_unknown = first_unknown.reason || step->known ? first_unknown : skip;
    }
    if (has_own && !reading->found->modules.count) {
        pair->target = TARGET_NONE;
        first = first_unknown;
    }
    *reason = reason->reason ? *reason : first;
    pair->pipeline = pipeline;
}

// Bytecode lists its dialects among its strings.
static Skip skip_for_bytecode(Arena *arena, const Codebase *codebase, Span module) {
    const Str bytes = span_text(module);
    const Texts dialects = codebase ? map_keys(arena, &codebase->dialects) : (Texts){0};
    VEC_EACH(dialect, &dialects)
        if (memmem(bytes.data, bytes.length, *dialect, strlen(*dialect) + 1))
            return (Skip){SKIP_OWN_DIALECT, span_of(module.source, 0, 0), *dialect};
    return (Skip){0};
}

static bool has_unknown_pass(const Pipeline *pipeline) {
    for (size_t i = 0; pipeline && i < pipeline->steps.count; i++)
        if (!catalog_find(pipeline->steps.items[i].name))
            return true;
    return false;
}

Pair beyond_mark(Arena *arena, const Request *request, const Found *found, Skip *skip) {
    Pair pair = found->pair;
    settle_release(request, found, &pair);
    if (!toolchain()->is_listed &&
        (found->owner == OWNER_OTHER ||
         (found->owner == OWNER_PASSLINT && has_unknown_pass(pair.pipeline))))
        pair.codebase = codebase_of(path_of(found));
    if (pair.pipeline)
        mark_steps(&(PairReading){arena, found, &pair}, &pair, skip);
    return pair;
}

// A `${size}` outside of comments and strings, which some program fills in.
static Str template_field(Str text) {
    RegexMatch match = {0};
    if (memmem(text.data, text.length, "${", 2))
        regex_find(regex_get("^[^/\"\\n]*?\\K\\$\\{\\w+\\}", NULL), text, 0, &match);
    return match.groups[0];
}

Skip beyond_in_module(Arena *arena, const Found *found, const Pair *pair, Span module) {
    static const char MARK[] = "expected-error";
    const Str text = span_text(module);
    const char *mark =
        found->verifies_diagnostics ? memmem(text.data, text.length, MARK, strlen(MARK)) : NULL;
    if (mark)
        return (Skip){SKIP_EXPECTED_FAILURE, span_around(module.source, (Str){mark, strlen(MARK)}),
                      NULL};
    if (source_is_bytecode(module.source))
        return skip_for_bytecode(arena, pair->codebase, module);
    const Str field = found->owner == OWNER_OTHER ? template_field(text) : (Str){0};
    if (field.data)
        return (Skip){SKIP_UNKNOWN_VALUE, span_around(module.source, field),
                      str_copy(arena, field)};
    const Span name = module_text_find_name(
        module, found->owner == OWNER_PASSLINT ? is_projects_name : is_foreign_name,
        &(PairReading){arena, found, pair});
    return name.source ? (Skip){SKIP_OWN_DIALECT, name, str_copy(arena, span_text(name))}
                       : (Skip){0};
}
