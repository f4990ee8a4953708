#include "readers/pairing.h"

#include "catalog/catalog.h"
#include "catalog/op_registry.h"
#include "catalog/spelling.h"
#include "pipeline/print.h"
#include "readers/decoded.h"
#include "readers/flags.h"

#include <ctype.h>
#include <string.h>

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

// Moves past space and comments.
static const char *skip_blank(const char *at, const char *end) {
    while (at < end && (isspace((unsigned char)*at) || (at[0] == '/' && at[1] == '/')))
        at += *at == '/' ? strcspn(at, "\n") : 1;
    return at;
}

// Whether a dotted name stands where an op, a type or an attribute does, and not as a key or value.
static bool names_an_entity(const char *start, const char *end, char previous, bool starts_line) {
    if (start[-1] == '!' || start[-1] == '#')
        return true;
    if (start[-1] == '"')
        return end[0] == '"' && end[1] == '(';
    const char next = end[strspn(end, " \t")];
    return (starts_line || previous == '=') && !strchr("=,}", next);
}

static bool is_foreign_name(const char *name, Owner owner, bool allows_unregistered) {
    if (tools_list("test-names", name))
        return true;
    return owner == OWNER_OTHER && !allows_unregistered && !op_has_known_dialect(name);
}

// Looks at the text, since a module with such a dialect does not parse.
static bool has_foreign_dialect(Span module, Owner owner, bool allows_unregistered) {
    const char *at = module.source->text + module.start, *end = module.source->text + module.end;
    char previous = '\0', name[128];
    for (const char *next; (next = skip_blank(at, end)) < end; previous = at[-1]) {
        const bool starts_line = memchr(at, '\n', (size_t)(next - at)) != NULL;
        for (at = next + 1; is_name_byte(*next) && is_name_byte(*at);)
            at++;
        const size_t length = (size_t)(at - next);
        if (next == module.source->text || !isalpha((unsigned char)*next) ||
            length + 1 >= sizeof name)
            continue;
        const bool is_bare = (next[-1] == '!' || next[-1] == '#') && *at == '<';
        if ((!is_bare && !memchr(next, '.', length)) ||
            !names_an_entity(next, at, previous, starts_line))
            continue;
        memcpy(name, next, length);
        memcpy(name + length, is_bare ? "." : "", 1 + is_bare);
        if (is_foreign_name(name, owner, allows_unregistered))
            return true;
    }
    return false;
}

// Other projects' passes differ from MLIR's in one short word, as `convert-hw-to-llvm` does.
static bool is_slip(Arena *arena, const char *name) {
    const char *meant = spelling_nearest_pass(arena, name, RELEASE_LINKED, NULL);
    return meant && text_distance(name, meant) <= (text_starts_with(name, "convert-") ? 1 : 2);
}

static bool is_foreign_step(Arena *arena, const Step *step, const Found *found) {
    const PassInfo *pass = catalog_find(step->name);
    const Owner owner = found->owner;
    if (owner == OWNER_PASSLINT || !*step->name)
        return false;
    if (pass ? pass->is_test && !pass->expansion
             : owner == OWNER_OTHER || text_starts_with(step->name, "test-") ||
                   (found->is_lenient && !is_slip(arena, step->name)))
        return true;
    for (size_t i = 0; i < step->depth; i++)
        if (strchr(step->anchors[i].name, '.') &&
            is_foreign_name(step->anchors[i].name, owner, false))
            return true;
    return false;
}

// Marks the steps that no rule may judge.
static Pair with_opaque_steps(Arena *arena, const Found *found, bool has_tool, bool *is_foreign) {
    Pair pair = found->pair;
    if (!pair.pipeline)
        return pair;
    Pipeline *pipeline = arena_copy(arena, pair.pipeline, 1, sizeof *pipeline);
    pipeline->steps.items =
        arena_copy(arena, pipeline->steps.items, pipeline->steps.count, sizeof(Step));
    pipeline->steps.capacity = pipeline->steps.count;
    VEC_EACH(step, &pipeline->steps) {
        step->is_opaque |=
            found->owner != OWNER_PASSLINT && strchr(step_print_nested(arena, step), UNKNOWN_MARK);
        pair.is_partial |= step->is_opaque;
        if (!step->is_opaque && is_foreign_step(arena, step, found))
            *is_foreign = step->is_opaque = true;
    }
    pair.is_partial |= *is_foreign && !has_tool;
    pair.pipeline = pipeline;
    return pair;
}

typedef struct {
    Reading *reading;
    const Request *request;
    const Found *found;
    Inputs *inputs;
    Pair pair;
    bool has_foreign_step;
    bool is_added;
} Pairing;

static void add_pair(Pairing *pairing, Pair pair) {
    pairing->inputs->foreign += pairing->has_foreign_step && !pairing->request->tool;
    pairing->is_added = true;
    VEC_PUSH(pairing->reading->arena, &pairing->inputs->pairs, pair);
}

static void add_module(Pairing *pairing, Span module) {
    const Found *found = pairing->found;
    const Str text = span_text(module);
    const bool is_written_for_a_tool = found->owner != OWNER_PASSLINT;
    if ((is_written_for_a_tool || found->split_marker) &&
        skip_blank(text.data, text.data + text.length) >= text.data + text.length)
        return;
    Pair pair = pairing->pair;
    pair.module = module;
    if (found->verifies_diagnostics && memmem(text.data, text.length, "expected-error", 14)) {
        pairing->inputs->skipped++;
        pairing->is_added = true;
    } else if (is_written_for_a_tool && !pairing->request->tool &&
               has_foreign_dialect(module, found->is_lenient ? OWNER_OTHER : found->owner,
                                   pair.allows_unregistered_dialects)) {
        pair.module = (Span){0};
        pair.is_partial = true;
        pairing->inputs->foreign++;
        if (pair.pipeline && !pairing->is_added)
            VEC_PUSH(pairing->reading->arena, &pairing->inputs->pairs, pair);
        else
            pairing->inputs->skipped++;
        pairing->is_added = true;
    } else {
        add_pair(pairing, pair);
    }
}

// Each part starts with its marker, which is a comment, unless the user chose another.
static void add_parts(Pairing *pairing, const Source *source) {
    const char *marker = pairing->found->split_marker;
    size_t start = 0;
    for (const char *at = source->text; marker && (at = strstr(at, marker)); at += strlen(marker)) {
        add_module(pairing, span_of(source, start, (size_t)(at - source->text)));
        start = (size_t)(at - source->text) + (text_starts_with(marker, "//") ? 0 : strlen(marker));
    }
    add_module(pairing, span_of(source, start, source->length));
}

static const Source *open_named(Reading *reading, const char *path, Span span) {
    const char *reason = NULL;
    const Source *source = reading_open(reading, path, &reason);
    if (!source)
        diagnostic_bad_input(reading->errors, span, "cannot read `%s`: %s", path, reason);
    return source;
}

static void apply_request(const Request *request, Pair *pair) {
    pair->target = request->target ? request->target : pair->target;
    pair->release = request->release ? request->release : pair->release;
    pair->entry = request->entry ? request->entry : pair->entry;
}

void pairing_add(Reading *reading, const Request *request, const Found *found, Inputs *inputs) {
    if (found->is_skipped) {
        inputs->skipped++;
        return;
    }
    Pairing pairing = {reading, request, found, .inputs = inputs};
    pairing.pair =
        with_opaque_steps(reading->arena, found, request->tool, &pairing.has_foreign_step);
    apply_request(request, &pairing.pair);
    if (found->expected &&
        !(pairing.pair.expected = open_named(reading, found->expected, found->expected_span)))
        return;
    VEC_EACH(path, &found->modules) {
        const Source *source = open_named(reading, *path, found->modules_span);
        if (source)
            add_parts(&pairing, source);
    }
    if (!pairing.is_added && pairing.pair.pipeline)
        add_pair(&pairing, pairing.pair);
}
