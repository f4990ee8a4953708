// The survey is taken in the worker that traces, at no cost but the walk. It comes back as lines: a
// rank, the name of a flag, an op in a loop after `@`, or an order, which the maps follow if the op
// states another.
#include "search/loop_survey.h"

#include "ir/op.h"
#include "ir/traits.h"
#include "search/build.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RANK = 63 };

typedef struct {
    Arena *arena;
    Texts lines;
    bool is_last; // only then do the loops count
} LoopSighting;

static bool is_in_parallel_loop(MlirOperation op) {
    while ((op = mlirOperationGetParentOperation(op)).ptr)
        if (op_is(op, "scf.parallel"))
            return true;
    return false;
}

static bool is_one(MlirValue value) {
    const MlirOperation op = value_definition(value);
    return op.ptr && op_is(op, "arith.constant") &&
           mlirIntegerAttrGetValueInt(op_attribute(op, "value")) == 1;
}

static void sight_loop(LoopSighting *sighting, MlirOperation loop) {
    Arena *arena = sighting->arena;
    const intptr_t rank =
        mlirBlockGetNumArguments(mlirRegionGetFirstBlock(mlirOperationGetRegion(loop, 0)));
    if (mlirOperationGetNumResults(loop) || op_attribute(loop, "mapping").ptr || rank > MOST_RANK)
        texts_add_once(arena, &sighting->lines, "!special");
    else if (is_in_parallel_loop(loop))
        texts_add_once(arena, &sighting->lines, text_format(arena, "!nested %d", (int)rank));
    else
        texts_add_once(arena, &sighting->lines, text_format(arena, "%d", (int)rank));
    for (intptr_t i = 2 * rank; i < 3 * rank; i++)
        if (!is_one(mlirOperationGetOperand(loop, i)))
            texts_add_once(arena, &sighting->lines, "!steps");
}

// Whether each turn of the loop writes other elements of every output.
static bool moves_outputs(MlirOperation generic, intptr_t loop) {
    const MlirAttribute maps = op_attribute(generic, "indexing_maps");
    const int32_t inputs =
        mlirDenseI32ArrayGetElement(op_attribute(generic, "operandSegmentSizes"), 0);
    for (intptr_t i = inputs; i < mlirArrayAttrGetNumElements(maps); i++) {
        const MlirAffineMap map = mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(maps, i));
        bool moves = false;
        for (intptr_t j = 0; j < mlirAffineMapGetNumResults(map); j++)
            moves |= mlirAffineExprIsFunctionOfDim(mlirAffineMapGetResult(map, j), loop);
        if (!moves)
            return false;
    }
    return true;
}

static void sight_generic(LoopSighting *sighting, MlirOperation generic) {
    const MlirAttribute iterators = op_attribute(generic, "iterator_types");
    Buffer line = {.arena = sighting->arena};
    bool is_mislabelled = false;
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(iterators); i++) {
        const bool is_parallel =
            strstr(attribute_print(line.arena, mlirArrayAttrGetElement(iterators, i)), "parallel");
        is_mislabelled |= is_parallel && !moves_outputs(generic, i);
        buffer_add_char(&line, is_parallel && moves_outputs(generic, i) ? 'p' : 'r');
    }
    if (is_mislabelled)
        buffer_format(&line, " %s",
                      attribute_print(line.arena, op_attribute(generic, "indexing_maps")));
    if (is_mislabelled || strstr(buffer_text(&line), "rp"))
        texts_add_once(sighting->arena, &sighting->lines, buffer_text(&line));
}

static void sight_held(LoopSighting *sighting, MlirOperation op) {
    texts_add_once(sighting->arena, &sighting->lines,
                   text_format(sighting->arena, "@%s%s", op_name(op),
                               op_traits(op) & TRAIT(STRIDED) ? " strided" : ""));
}

static void sight(MlirOperation op, void *data) {
    LoopSighting *sighting = data;
    if (sighting->is_last && is_in_parallel_loop(op))
        sight_held(sighting, op);
    if (sighting->is_last && op_is(op, "scf.parallel"))
        sight_loop(sighting, op);
    else if (op_is(op, "linalg.generic"))
        sight_generic(sighting, op);
}

static const char *look(const Glance *glance) {
    LoopSighting sighting = {arena_new(), .is_last = glance->position == glance->subject};
    op_walk(glance->root, sight, &sighting);
    const char *lines = texts_join(glance->results, &sighting.lines, "\n");
    arena_free(sighting.arena);
    return lines;
}

// An order is to be interchanged, and then gives a loop over all its parallel dimensions.
static void enter(const Search *search, LoopSurvey *survey, char *line) {
    Arena *arena = search->arena;
    const bool is_host_only =
        *line == '@' && yaml_any_matches(target_device_fact(search->target, "host-only"), line + 1);
    const char *word = strsep(&line, " ");
    size_t rank = strtoul(word, NULL, 10);
    if (is_host_only)
        texts_add_once(arena, &survey->host_only, word + 1);
    if (text_equal(word, "!nested"))
        survey->inner_ranks |= UINT64_C(1) << strtoul(line, NULL, 10);
    survey->is_special |= text_equal(word, "!special");
    survey->has_steps |= text_equal(word, "!steps");
    if (*word == 'p' || *word == 'r') {
        if (line)
            VEC_PUSH(arena, &survey->mislabelled, (Mislabelled){line, word});
        if (strstr(word, "rp"))
            texts_add_once(arena, &survey->orders, word);
        for (const char *letter = word; *letter; letter++)
            rank += *letter == 'p';
    }
    if (rank && rank <= MOST_RANK)
        survey->ranks |= UINT64_C(1) << rank;
}

LoopSurvey loop_survey(const Search *search) {
    const Pipeline *start = pipeline_build_before(search, "gpu-map-parallel-loops");
    const size_t count = start->steps.count;
    const int to_loops = pipeline_find(start, "convert-linalg-to-parallel-loops", 0);
    const size_t from = to_loops < 0 ? count : (size_t)to_loops;
    const char *const *sightings =
        tracer_inspect(search->tracer, start, (Inspection){look, from, count});
    LoopSurvey survey = {0};
    for (size_t i = from; i <= count; i++) {
        char *rest = text_copy(search->arena, sightings[i] ? sightings[i] : "");
        for (char *line; (line = strsep(&rest, "\n"));)
            enter(search, &survey, line);
    }
    survey.ranks |= survey.host_only.count ? survey.inner_ranks : 0;
    return survey;
}
