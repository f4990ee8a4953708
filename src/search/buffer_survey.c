// Like the survey of loops, it is taken in the worker that traces. It comes back as words. Which
// arguments are written is MLIR's own analysis, which a step of the route leaves as attributes.
#include "search/buffer_survey.h"

#include "ir/op.h"
#include "search/build.h"

#include <string.h>

typedef struct {
    Arena *arena;
    bool writes_argument;
    Frees frees;
} BufferSighting;

static bool writes_argument(Arena *arena, MlirOperation function) {
    const char *attributes = attribute_print(arena, op_attribute(function, "arg_attrs"));
    return !text_equal(op_string(function, "sym_visibility"), "private") &&
           strstr(attributes, "write\"");
}

static Frees frees_of(MlirOperation dealloc) {
    const MlirOperation source = op_is(dealloc, "memref.dealloc")
                                     ? value_definition(mlirOperationGetOperand(dealloc, 0))
                                     : (MlirOperation){NULL};
    return source.ptr && op_is(source, "memref.alloc") ? FREES_PAIRED : FREES_OTHER;
}

static void sight(MlirOperation op, void *data) {
    BufferSighting *sighting = data;
    if (op_is(op, "func.func"))
        sighting->writes_argument |= writes_argument(sighting->arena, op);
    else if (text_ends_with(op_name(op), ".dealloc") && sighting->frees != FREES_OTHER)
        sighting->frees = frees_of(op);
}

static const char *look(const Glance *glance) {
    BufferSighting sighting = {.arena = arena_new()};
    op_walk(glance->root, sight, &sighting);
    arena_free(sighting.arena);
    return text_format(glance->results, "%s %s", sighting.writes_argument ? "writes" : "reads",
                       sighting.frees == FREES_PAIRED  ? "paired"
                       : sighting.frees == FREES_OTHER ? "other"
                                                       : "none");
}

static ptrdiff_t count_unfreed(const Census *census) {
    return (ptrdiff_t)census_count(census, "memref.alloc") -
           (ptrdiff_t)census_count(census, "memref.dealloc");
}

BufferSurvey buffer_survey(const Search *search) {
    const Pipeline *start = pipeline_build_before(search, "expand-realloc");
    const size_t count = start->steps.count;
    const char *const *sightings =
        tracer_inspect(search->tracer, start, (Inspection){.look = look});
    const char *last = sightings[count] ? sightings[count] : "";
    BufferSurvey survey = {.adds_unfreed =
                               count_unfreed(trace_end(tracer_trace(search->tracer, start))) >
                               count_unfreed(search->lint->census),
                           .frees = text_ends_with(last, "none")     ? FREES_NONE
                                    : text_ends_with(last, "paired") ? FREES_PAIRED
                                                                     : FREES_OTHER};
    for (size_t i = 0; i <= count; i++)
        survey.writes_argument |= sightings[i] && text_starts_with(sightings[i], "writes");
    return survey;
}
