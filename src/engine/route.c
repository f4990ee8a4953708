// A pipeline that merely lowers is not yet one to call: it must also free what it allocates, leave
// tensor arguments alone, and launch kernels that a device takes. Passes do as much of that as they
// can, and the module gets an addition only for the rest.
#include "engine/route.h"

#include "engine/additions.h"
#include "ir/op.h"
#include "ir/schedule.h"
#include "pipeline/edit.h"
#include "search/buffer_survey.h"
#include "search/build.h"

typedef struct {
    const Lint *lint;
    bool has_declaration;
    bool has_main;
    bool is_program; // it has that, or an entry point of another name
    FunctionOps
        open; // the public ones that take a tensor, with no word on whether it may be written
} Functions;

static void look_at_function(MlirOperation op, void *data) {
    Functions *functions = data;
    if (!op_is(op, "func.func"))
        return;
    const MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
    functions->has_declaration |= !body.ptr;
    if (!body.ptr || text_equal(op_string(op, "sym_visibility"), "private"))
        return;
    const char *name = mlirBlockGetNumArguments(body) ? "" : op_string(op, "sym_name");
    functions->has_main |= text_equal(name, "main");
    functions->is_program |= functions->has_main || text_equal(name, functions->lint->pair->entry);
    bool is_open = false;
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(body); i++)
        is_open |= argument_is_open(op, i);
    if (is_open)
        VEC_PUSH(functions->lint->arena, &functions->open, op);
}

// A program calls its functions itself, and bufferization copies for it where that matters.
static Functions functions_of(const Lint *lint) {
    Functions functions = {.lint = lint};
    module_walk_top(lint->module->op, look_at_function, &functions);
    functions.open.count = functions.has_main ? 0 : functions.open.count;
    return functions;
}

static bool has_trait(const Census *census, Traits trait) {
    VEC_EACH(group, &census->groups)
        if (group->kind.traits & trait)
            return true;
    return false;
}

static void state(Subject *subject, const char *fact, bool holds) {
    map_put(&subject->route, str_of(fact), holds ? fact : NULL);
}

static bool is_stated(const Subject *subject, const char *fact) {
    return map_get(&subject->route, str_of(fact));
}

static bool has_dense_tensors(const Census *census) {
    return has_trait(census, TRAIT(TENSOR)) && !has_trait(census, TRAIT(SPARSE));
}

// MLIR cannot copy such a tensor, as it would have to for the call.
static bool passes_unranked_tensor(const Census *census) {
    const Traits both = TRAIT(TENSOR) | TRAIT(UNRANKED);
    VEC_EACH(group, &census->groups)
        if (text_equal(group->kind.name, "func.call") && (group->kind.traits & both) == both)
            return true;
    return false;
}

// A wrapper on a declaration would change the symbol that is called.
static void state_facts(Subject *subject) {
    const Lint *lint = &subject->lint;
    const Functions functions = functions_of(lint);
    state(subject, "building", true);
    state(subject, "tensors", has_dense_tensors(lint->census));
    state(subject, "deallocating", has_dense_tensors(lint->census));
    state(subject, "tensor-arguments",
          functions.open.count && !passes_unranked_tensor(lint->census) &&
              has_dense_tensors(lint->census));
    state(subject, "library", !functions.has_declaration && !functions.has_main);
    state(subject, "own-loops",
          census_count(lint->census, "affine.for") ||
              census_count(lint->census, "affine.parallel"));
}

static Search survey_start(Subject *subject, const char *fact) {
    state(subject, fact, true);
    Search search = subject_search(subject);
    search_start_clock(&search);
    return search;
}

static void survey_end(Subject *subject, const char *fact, const Search *search) {
    search_end(search);
    state(subject, fact, false);
}

// Most modules need no survey: the order of passes keeps their arguments, and they free nothing.
// What a program leaks goes when it ends, which is not worth an edit.
static Subject *route_buffers(Subject *subject) {
    const Lint *lint = &subject->lint;
    const Functions functions = functions_of(lint);
    const bool is_sparse = has_trait(lint->census, TRAIT(SPARSE));
    const bool may_write = functions.open.count && !is_stated(subject, "tensor-arguments");
    if (!has_trait(lint->census, TRAIT(TENSOR)) || (is_sparse && target_is_gpu(lint->target)) ||
        !(is_sparse || may_write || census_count(lint->census, "*.dealloc*")))
        return subject;
    const Search search = survey_start(subject, "buffer-survey");
    const BufferSurvey buffers = buffer_survey(&search);
    survey_end(subject, "buffer-survey", &search);
    const bool keeps_frees =
        buffers.frees == FREES_PAIRED && buffers.adds_unfreed && !functions.is_program;
    state(subject, "deallocating", keeps_frees || buffers.frees == FREES_NONE);
    state(subject, "own-frees", is_sparse && !is_stated(subject, "deallocating"));
    state(subject, "large", is_sparse && is_stated(subject, "deallocating"));
    Additions additions = {.subject = subject};
    if (may_write && !functions.is_program && buffers.writes_argument)
        additions_keep_arguments(&additions, &functions.open);
    if (keeps_frees)
        additions_keep_frees(&additions);
    return additions_apply(&additions);
}

// Passes alone can flatten loops that all have one rank.
static void plan_launches(Additions *additions, const LoopSurvey *loops) {
    Subject *subject = additions->subject;
    const size_t rank = (size_t)__builtin_ctzll(loops->ranks);
    if (loops->host_only.count || loops->inner_ranks || loops->orders.count ||
        loops->mislabelled.count || loops->ranks != UINT64_C(1) << rank)
        additions_flatten(additions, loops);
    else if (rank > 1 || loops->has_steps)
        map_put(&subject->route, str_of("DIMENSIONS"), dimensions_text(subject->lint.arena, rank));
    state(subject, "flat-loops", true);
    state(subject, "large", true);
}

static Subject *route_to_device(Subject *subject) {
    const Census *census = subject->lint.census;
    const Search search = survey_start(subject, "loop-survey");
    const LoopSurvey loops = loop_survey(&search);
    survey_end(subject, "loop-survey", &search);
    Additions additions = {.subject = subject};
    if (loops.ranks && has_dense_tensors(census) && !census_count(census, "gpu.*"))
        additions_share_tensors(&additions);
    if (loops.ranks && !loops.is_special)
        plan_launches(&additions, &loops);
    return additions_apply(&additions);
}

Subject *route_for_building(Subject *subject) {
    Additions additions = {.subject = subject};
    if (target_uses(subject->lint.target, "llvm"))
        state_facts(subject);
    additions_for_ops(&additions, "decompose");
    if (is_stated(subject, "tensors"))
        additions_for_ops(&additions, "keep_state");
    subject = additions_apply(&additions);
    if (is_stated(subject, "building"))
        subject = route_buffers(subject);
    const Lint *lint = &subject->lint;
    return target_is_gpu(lint->target) && build_maps_loops(lint) &&
                   !has_trait(lint->census, TRAIT(SPARSE))
               ? route_to_device(subject)
               : subject;
}

// A schedule of the user's may be meant for the op, and their own tool may have a pass for it.
Subject *route_for_repair(Subject *subject, const Pipeline *pipeline) {
    Additions additions = {.subject = subject};
    if (subject->lint.target != TARGET_NONE && pass_runner()->is_in_process &&
        pipeline_find(pipeline, PASS_INTERPRETER, 0) < 0)
        additions_for_ops(&additions, "decompose");
    return additions_apply(&additions);
}

Subject *route_keep_state(Subject *subject, const Pipeline **pipeline) {
    Arena *arena = subject->lint.arena;
    const Diagnostic *finding = diagnostics_find(&subject->findings, "lost-global-value");
    const Settings *settings = subject->lint.settings;
    const int at = pipeline_find(*pipeline, "one-shot-bufferize", 0);
    if (!finding || at < 0 || subject->lint.target == TARGET_NONE ||
        !pass_runner()->is_in_process || (settings->is_ignored && settings->is_ignored(finding)))
        return subject;
    Additions additions = {.subject = subject};
    additions_for_ops(&additions, "keep_state");
    subject = additions_apply(&additions);
    if (!module_defines(subject->lint.module->op, OWN_SCHEDULE "keep_state"))
        return subject;
    Step step = step_with_option(arena, step_new(arena, PASS_INTERPRETER, NULL), "entry-point",
                                 OWN_SCHEDULE "keep_state");
    step.reason = "without it, a global holds memory that nothing wrote";
    *pipeline = pipeline_insert(arena, *pipeline, (size_t)at, step);
    return subject;
}
