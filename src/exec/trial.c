#include "exec/trial.h"

#include "catalog/targets.h"
#include "ir/census.h"

#include <mlir-c/Target/LLVMIR.h>

typedef struct {
    Arena *shared;
    const Trial *trial;
    Verdict *verdict;
} Task;

const char *level_name(Level level) {
    static const char *const NAMES[] = {"none", "lowers", "compiles", "runs", "matches"};
    return NAMES[level];
}

static bool has_leftovers(const Trial *trial) {
    const Census *census = census_take(arena_permanent(), trial->module, trial->module->op);
    VEC_EACH(group, &census->groups)
        if (!target_allows(trial->target, group->kind.name))
            return true;
    return false;
}

static bool translate(const Task *task) {
    const Module *module = task->trial->module;
    IrCapture capture;
    ir_capture_begin(&capture, arena_permanent(), module->context);
    const bool is_translated = mlirTranslateModuleToLLVMIR(module->op, LLVMContextCreate()) != NULL;
    ir_capture_end(&capture);
    if (!is_translated)
        failure_from_capture(task->shared, &task->verdict->failure, &capture, module->span);
    return is_translated;
}

// The worker has its own copy of the module, so it lowers that in place.
static void run_task(void *data) {
    const Task *task = data;
    const Trial *trial = task->trial;
    Failure *failure = &task->verdict->failure;
    if (!passes_run(task->shared, trial->module, trial->module->op, trial->pipeline, 0,
                    trial->pipeline->steps.count, trial->observer, failure))
        return;
    failure->stage = STAGE_LEFTOVERS;
    if (has_leftovers(trial))
        return;
    task->verdict->level = LEVEL_LOWERS;
    failure->stage = STAGE_TRANSLATE;
    if (trial->target == TARGET_NONE || trial->last < STAGE_TRANSLATE || translate(task))
        failure->stage = STAGE_NONE;
}

const Verdict *trial_run(Arena *shared, const Trial *trial) {
    Task task = {shared, trial, NEW(shared, Verdict)};
    const WorkerReport report = worker_run(shared, run_task, &task, DEFAULT_LIMITS);
    if (report.end != WORKER_FINISHED)
        failure_from_worker(shared, &task.verdict->failure, &report);
    task.verdict->summary = level_name(task.verdict->level);
    return task.verdict;
}
