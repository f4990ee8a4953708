#include "engine/jobs.h"

#include "base/progress.h"
#include "catalog/order.h"
#include "exec/emitc/programs.h"

enum { STATUS_GAVE_UP = 2 }; // as a worker ends when it has no memory, or can start no process

// It lies in the shared arena of the worker that takes it.
typedef struct {
    const Job *job;
    Batch batch;
    Arena *shared;
    double pass_seconds;
    Report report;
} BatchAssignment;

typedef VEC(Batch) Batches;

static void keep_source(Map *sources, Span span) {
    map_put(sources, KEY_OF(span.source), span.source);
}

// What was read before the fork is the same in the first process, so a finding needs no copy of it.
static Map known_sources(Arena *arena, const Batch *batch) {
    Map sources = {.arena = arena};
    for (const Pair *pair = batch->pairs; pair < batch->pairs + batch->count; pair++) {
        keep_source(&sources, pair->module);
        if (!pair->pipeline)
            continue;
        keep_source(&sources, pair->pipeline->span);
        VEC_EACH(step, &pair->pipeline->steps)
            keep_source(&sources, step->span);
    }
    return sources;
}

static void run_assignment(void *data) {
    BatchAssignment *assignment = data;
    const Batch *batch = &assignment->batch;
    Arena *arena = arena_new();
    Report report = {.diagnostics.arena = arena};
    for (size_t i = 0; i < batch->count; i++)
        report.checked += !batch->pairs[i].is_partial;
    order_forget(); // a result must not depend on which inputs this process had before
    limits_choose(assignment->pass_seconds, limits_in_force().memory_bytes);
    assignment->job->run(arena, batch, &report);
    Map sources = known_sources(arena, batch);
    report_append(&assignment->report, &report, &sources);
    arena_free(arena);
}

static Batches batches_of(Arena *arena, const Settings *settings, const Pairs *pairs, Job job) {
    Batches batches = {0};
    VEC_EACH(pair, pairs) {
        if (job.groups && batches.count && pair->pipeline &&
            pair->pipeline == VEC_LAST(&batches).pairs->pipeline && job.groups(settings, pair))
            VEC_LAST(&batches).count++;
        else
            VEC_PUSH(arena, &batches, (Batch){settings, pair, 1, job.data});
    }
    return batches;
}

static void report_death(BatchAssignment *task, const WorkerReport *death) {
    Failure failure = {0};
    failure_from_worker(task->shared, &failure, death);
    const Pair *pair = task->batch.pairs;
    const Span span = pair->module.source ? pair->module : pair->pipeline->span;
    task->report = (Report){.diagnostics.arena = task->shared, .checked = task->batch.count};
    const bool is_trouble = worker_was_stopped(death->end, death->code) ||
                            (death->end == WORKER_EXITED && death->code == STATUS_GAVE_UP);
    Diagnostic *diagnostic = diagnostic_add(
        &task->report.diagnostics, is_trouble ? RULE_BAD_INPUT : "invalid-module", SEVERITY_ERROR,
        span_of(span.source, span.start, span.start), "the process that reads this input %s",
        worker_describe(task->shared, death->end, death->code));
    diagnostic->help = worker_advice(task->shared, death->end);
    if (failure.message)
        VEC_PUSH(task->shared, &diagnostic->notes, failure.message);
}

// Each slot has two workers, which take turns on one shared arena. Where most tasks need no further
// process, a confined one screens them, and the other gets only those that it does not finish.
enum { SCREENER, FULL, TIERS };

typedef struct {
    const Job *job;
    Batches batches;
    BatchAssignment **assignments; // for each batch
    size_t count;                  // of slots
    Worker **workers;              // TIERS for each slot
    Arena **shared;
    size_t *running; // the batch that each slot has
} Pool;

static Pool pool_new(Arena *arena, const Settings *settings, const Job *job, Batches batches) {
    const size_t count = settings->jobs < batches.count ? settings->jobs : batches.count;
    const Pool pool = {job,
                       batches,
                       NEW_ARRAY(arena, BatchAssignment *, batches.count),
                       count,
                       NEW_ARRAY(arena, Worker *, count * TIERS),
                       NEW_ARRAY(arena, Arena *, count),
                       NEW_ARRAY(arena, size_t, count)};
    size_t most_pairs = 0;
    VEC_EACH(batch, &batches)
        most_pairs = batch->count > most_pairs ? batch->count : most_pairs;
    const double seconds = limits_in_force().seconds + settings->timeout;
    const Limits full = {.processor_seconds = 2 * seconds * (double)most_pairs,
                         .memory_bytes = limits_in_force().memory_bytes};
    for (size_t i = 0; i < count; i++) {
        pool.workers[(i * TIERS) + SCREENER] = worker_new(arena, run_assignment, limits_in_force());
        pool.workers[(i * TIERS) + FULL] = worker_new(arena, run_assignment, full);
        pool.shared[i] = arena_new_shared();
    }
    return pool;
}

// A module for another release can send MLIR's passes round for ever, and a hook would wait for
// that.
static double patience_for(const Job *job, const Pair *pair) {
    return job->only_lowers && pair->doubt
               ? limits_brief_seconds(pair->module.end - pair->module.start)
               : limits_in_force().seconds;
}

static void pool_send(const Pool *pool, size_t slot, size_t tier, size_t batch) {
    Arena *shared = pool->shared[slot];
    const BatchAssignment assignment = {pool->job, pool->batches.items[batch], shared,
                                        patience_for(pool->job, pool->batches.items[batch].pairs),
                                        .report.diagnostics.arena = shared};
    pool->assignments[batch] = arena_copy(shared, &assignment, 1, sizeof assignment);
    pool->running[slot] = batch;
    worker_set_time_limit(pool->workers[(slot * TIERS) + SCREENER], assignment.pass_seconds);
    worker_send(pool->workers[(slot * TIERS) + tier], pool->assignments[batch]);
}

// Waits until a batch is done, and gives its slot.
static size_t pool_await(Arena *arena, const Pool *pool) {
    while (true) {
        WorkerReport report;
        const size_t index = worker_await_any(arena, pool->workers, pool->count * TIERS, &report);
        const size_t slot = index / TIERS;
        if (report.end == WORKER_FINISHED)
            return slot;
        if (index % TIERS == FULL) {
            report_death(pool->assignments[pool->running[slot]], &report);
            return slot;
        }
        pool_send(pool, slot, FULL, pool->running[slot]);
    }
}

static void pool_run(Arena *arena, const Pool *pool) {
    Progress progress = progress_start(progress_terminal());
    const size_t tier = pool->job->only_lowers && pass_runner()->is_in_process ? SCREENER : FULL;
    const size_t total = pool->batches.count;
    size_t sent = 0;
    for (; sent < pool->count; sent++)
        pool_send(pool, sent, tier, sent);
    for (size_t done = 0; done < total; done++) {
        const size_t slot = pool_await(arena, pool);
        if (sent < total)
            pool_send(pool, slot, tier, sent++);
        if (done + 1 < total)
            progress_show(&progress, "%zu of %zu inputs", done + 1, total);
    }
    progress_clear(&progress);
    for (size_t i = 0; i < pool->count * TIERS; i++)
        worker_stop(pool->workers[i]);
}

// What the passes of a pair lead to may be known only once the rules have mended their names.
static bool may_compile_c(const Pairs *pairs) {
    VEC_EACH(pair, pairs) {
        const Target target =
            pair->target || !pair->pipeline ? pair->target : target_infer(pair->pipeline);
        if (target_uses(target, "c") || (!pair->target && !target_fact(target, "back-end")))
            return true;
    }
    return false;
}

void jobs_run(Arena *arena, const Settings *settings, const Pairs *pairs, Job job, Report *report) {
    const Batches batches = batches_of(arena, settings, pairs, job);
    if (!batches.count)
        return;
    if (!job.only_lowers && may_compile_c(pairs))
        emitc_programs_offer();
    const Pool pool = pool_new(arena, settings, &job, batches);
    pool_run(arena, &pool);
    // The copies point to sources in the shared arenas, which therefore live as long as they do.
    for (size_t i = 0; i < batches.count; i++)
        report_append(report, &pool.assignments[i]->report, NULL);
    for (size_t i = 0; i < pool.count; i++)
        arena_adopt(arena, pool.shared[i]);
}
