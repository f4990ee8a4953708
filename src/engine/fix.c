// Errors in a module come first, since some of them stop any pipeline. Then the pipeline, for one
// module after another. Last come the fixes for warnings, and for what the pipeline makes of a
// module. What is left is found as every command finds it.
#include "engine/fix.h"

#include "engine/diagnose.h"
#include "engine/module_edits.h"
#include "engine/proof.h"
#include "engine/redundant.h"
#include "engine/route.h"
#include "engine/spirv_edits.h"
#include "lint/lowering/causes.h"
#include "lint/lowering/refused_forms.h"
#include "lint/match/declared.h"
#include "lint/module/rules.h"
#include "lint/passes/own_names.h"
#include "pipeline/print.h"
#include "pipeline/target.h"
#include "search/idle.h"
#include "search/repair.h"

#include "trace/idle_passes.h"
#include <math.h>

static Arena *arena_of(const Repair *repair) { return repair->findings.arena; }

static bool can_evaluate(const Repair *repair, const Subject *subject) {
    return !evaluate_obstacle(subject, repair->pipeline);
}

void repair_diagnose_given(const RepairRequest *request, Diagnostics *out) {
    for (size_t i = 0; i < request->count; i++)
        diagnose_pair(out->arena, request->settings, &request->pairs[i], DEPTH_COMPARE, out);
}

static void start_from_nothing(Repair *repair, Subject *subject) {
    if (subject->pair.target == TARGET_UNSTATED) {
        Texts ops = {0};
        VEC_EACH(group, &subject->lint.census->groups)
            VEC_PUSH(arena_of(repair), &ops,
                     group->kind.traits & TRAIT(ENTRY_ABI) ? "spirv.entry_point_abi"
                                                           : group->kind.name);
        if (subject->lint.census->needs.environment)
            VEC_PUSH(arena_of(repair), &ops, "spirv.target_env");
        subject->lint.target = subject->pair.target = target_for_ops(&ops);
    }
    if (subject->lint.target != TARGET_NONE)
        repair->pipeline = pipeline_new(arena_of(repair), (Span){0});
}

static bool has_fix(const Subject *subject) {
    VEC_EACH(finding, &subject->findings)
        if ((*finding)->fix.count)
            return true;
    return subject->edits.count > 0;
}

static size_t count_opaque(const Pipeline *pipeline) {
    size_t count = 0;
    VEC_EACH(step, &pipeline->steps)
        count += step->is_opaque;
    return count;
}

// Whether a rewrite has brought in a team's own pass, so that nothing can be executed any more.
static bool is_beyond_us(const Pipeline *rewritten, const Pipeline *pipeline) {
    return rewritten != pipeline && count_opaque(rewritten) > count_opaque(pipeline);
}

// A search runs a program many times, so it waits out the time limit only once.
static Subject *open_for_repair(const Repair *repair, const Pair *pair) {
    const Settings *settings = repair->request.settings;
    Subject *subject = subject_open(arena_of(repair), settings, pair, DEPTH_COMPARE);
    if (subject->run_seconds == 0) {
        subject->run_seconds = fmax(settings->timeout / 2, DEFAULT_RUN_SECONDS);
        subject->slow_run_seconds = settings->timeout / 50;
    }
    return subject;
}

static void apply_rules(Repair *repair) {
    const RepairRequest *request = &repair->request;
    for (size_t i = 0; i < request->count; i++) {
        Pair pair = request->pairs[i];
        pair.pipeline = repair->pipeline;
        Subject *subject = module_edits_apply(
            open_for_repair(repair, &pair),
            (WantedEdits){SEVERITY_ERROR, .allows_unsafe = request->allows_unsafe});
        VEC_PUSH(arena_of(repair), &repair->subjects, subject);
        VEC_EACH(pass, &subject->lint.lost_passes)
            VEC_PUSH(arena_of(repair), &repair->lost_jobs,
                     (LostJob){"whatever that pass was to do is not done", .pass = *pass});
        module_rules_raise_chips(&subject->lint);
        const Pipeline *mended = subject->lint.pipeline;
        const Pipeline *rewritten = declared_rules_rewrite(&subject->lint, mended);
        repair->pipeline = is_beyond_us(rewritten, mended) ? mended : rewritten;
        subject_rest(subject);
    }
    Subject *first = repair->subjects.items[0];
    if (!repair->pipeline && first->lint.module && !first->pair.is_test &&
        !own_names_has_op(first->pair.module) && (request->builds || has_fix(first)))
        start_from_nothing(repair, first);
}

typedef struct {
    const Repair *repair;
    Subjects subjects; // the pipeline must work for the last, and go on working for the others
} Demands;

static Objection object(const Pipeline *pipeline, void *data) {
    const Demands *demands = data;
    const Subjects *subjects = &demands->subjects;
    Subject *last = VEC_LAST(subjects);
    Objection objection = evaluate_objection(last, pipeline, last->depth);
    for (size_t i = subjects->count - 1;
         i-- > 0 && !objection.failure.stage && !objection.finding;) {
        const Objection other = evaluate_objection(subjects->items[i], pipeline, last->depth);
        objection = (Objection){other.failure, other.finding, objection.level};
    }
    if (!objection.failure.stage && !objection.finding && !demands->repair->request.allows_unsafe &&
        proof_doubt(demands->repair->request.pairs->pipeline, pipeline, subjects))
        objection.finding = "unwritten-repair";
    return objection;
}

// Each edit must end some overflow, and no later one may bring it back.
static void end_overflows(Repair *repair, Subject *subject, Search *search) {
    search->allows_workarounds = false;
    while (true) {
        const size_t left =
            outcome_overflows(subject, evaluate(subject, repair->pipeline, subject->depth));
        subject->most_overflows = left - 1;
        const Pipeline *better = left ? search_one_edit(search, repair->pipeline) : NULL;
        subject->most_overflows = left;
        if (!better)
            return;
        repair->pipeline = better;
    }
}

// With no pipeline of the user's to point at, the nearest one says what stands in the way.
static void report_no_repair(Repair *repair, const Search *search, const Symptom *nearest) {
    Diagnostics *out = &repair->findings;
    Lint lint = *search->lint;
    lint.out = out;
    if (repair->request.pairs->pipeline)
        repair_diagnose_given(&repair->request, out);
    else
        report_unrepaired(&lint, nearest);
    if (out->count && search_is_late(search))
        VEC_PUSH(out->arena, &VEC_LAST(out)->notes,
                 "the search ran out of time; `--timeout` gives it more");
}

static bool needs_search(const Repair *repair, Subject *subject) {
    if (!subject->pair.pipeline)
        return true;
    const Outcome *outcome = evaluate(subject, repair->pipeline, subject->depth);
    return evaluate_objection(subject, repair->pipeline, subject->depth).failure.stage &&
           !outcome_is_tolerated(subject, outcome) &&
           !refused_forms_report(&subject->lint, repair->pipeline, &outcome->verdict->failure);
}

static void repair_pipeline(Repair *repair, Demands *demands) {
    Subject *subject = VEC_LAST(&demands->subjects);
    Search search = subject_search(subject);
    search.object = object;
    search.data = demands;
    if (needs_search(repair, subject)) {
        const Symptom left =
            search_repair(&search, repair->pipeline, repair->request.allows_unsafe);
        repair->pipeline = left.trace->pipeline;
        repair->is_partial = !symptom_is_clear(&left);
        if (repair->is_partial)
            report_no_repair(repair, &search, &left);
        else if (left.lost.cost)
            VEC_PUSH(arena_of(repair), &repair->lost_jobs, left.lost);
    }
    if (!repair->is_partial)
        end_overflows(repair, subject, &search);
    if (!repair->is_partial && !subject->pair.is_test &&
        idle_passes_are_likely(arena_of(repair), repair->pipeline, subject->lint.census))
        repair->pipeline = search_give_work(&search, repair->pipeline);
    search_end(&search);
    subject_rest(subject);
}

static bool is_repaired_since(const Repair *repair, const Repair *before) {
    return !repair->is_partial && repair->lost_jobs.count == before->lost_jobs.count;
}

// Where a search has found no repair, it starts again from `before`. Gives the subject that counts.
static Subject *repair_with_spirv_edits(Repair *repair, const Repair *before, Demands *demands) {
    Subject *subject = VEC_LAST(&demands->subjects);
    Subject *edited = spirv_edits_apply(subject, (repair->is_partial ? repair : before)->pipeline);
    subject_rest(subject);
    if (!edited)
        return subject;
    Repair again = *before;
    again.findings = (Diagnostics){.arena = arena_of(repair)};
    again.lost_jobs.capacity = again.lost_jobs.count; // so that it shares no new item
    VEC_LAST(&demands->subjects) = edited;
    repair_pipeline(&again, demands);
    const bool is_better = is_repaired_since(&again, before);
    *repair = is_better ? again : *repair;
    subject_close(is_better ? subject : edited);
    return VEC_LAST(&demands->subjects) = is_better ? edited : subject;
}

// The search knows nothing of a team's rules, so their rewrites get a second turn after it.
static void obey_rules(Repair *repair, const Lint *lint) {
    const Pipeline *rewritten = declared_rules_rewrite(lint, repair->pipeline);
    if (rewritten == repair->pipeline)
        return;
    VEC_EACH(each, &repair->subjects) {
        if (is_beyond_us(rewritten, repair->pipeline))
            (*each)->pair.is_partial = true;
        else if (can_evaluate(repair, *each) &&
                 evaluate_objection(*each, rewritten, (*each)->depth).failure.stage)
            return;
    }
    repair->pipeline = rewritten;
}

static void give_up(Repair *repair) {
    repair->is_partial = true;
    repair_diagnose_given(&repair->request, &repair->findings);
}

// Where passes cannot be tried, new names for them are all that is sure. Otherwise nothing is.
static void keep_only_renames(Repair *repair) {
    VEC_EACH(subject, &repair->subjects) {
        if (can_evaluate(repair, *subject)) {
            give_up(repair);
            return;
        }
    }
    repair->pipeline =
        proof_renames(repair->request.pairs->pipeline, repair->pipeline, repair->subjects.items[0]);
}

static Subject *finish(Repair *repair, Subject *subject) {
    if (repair->pipeline != subject->pair.pipeline)
        subject_set_pipeline(subject, repair->pipeline);
    if (!repair->is_partial) {
        subject = module_edits_apply(
            subject, (WantedEdits){SEVERITY_WARNING, repair->request.allows_unsafe, true});
        diagnose(subject);
    }
    if (!repair->is_partial || !repair->request.pairs->pipeline)
        diagnostics_append(&repair->findings, &subject->findings, NULL);
    subject_rest(subject);
    return subject;
}

Repair repair_pairs(Arena *arena, RepairRequest request) {
    const Pipeline *given = request.pairs->pipeline;
    Repair repair = {request, given, .findings.arena = arena};
    apply_rules(&repair);
    if (repair.lost_jobs.count && !request.allows_unsafe)
        give_up(&repair);
    Demands demands = {.repair = &repair};
    VEC_EACH(subject, &repair.subjects) {
        if (repair.is_partial || (*subject)->pair.doubt || !can_evaluate(&repair, *subject))
            continue;
        if (!given)
            *subject = route_for_building(*subject);
        else if (needs_search(&repair, *subject))
            *subject = route_for_repair(*subject, repair.pipeline);
        if (given && request.count == 1) // other modules would lack the schedule
            *subject = route_keep_state(*subject, &repair.pipeline);
        VEC_PUSH(arena, &demands.subjects, *subject);
        const Repair before = repair;
        repair_pipeline(&repair, &demands);
        if (!is_repaired_since(&repair, &before) && target_uses((*subject)->lint.target, "spirv"))
            *subject = repair_with_spirv_edits(&repair, &before, &demands);
    }
    if (request.settings->minimizes && repair.pipeline && !repair.is_partial)
        repair.pipeline = redundant_remove(&repair.subjects, repair.pipeline);
    for (size_t i = 0; i < request.count && !repair.is_partial; i++)
        obey_rules(&repair, &repair.subjects.items[i]->lint);
    if (!request.allows_unsafe && !repair.is_partial &&
        proof_doubt(given, repair.pipeline, &repair.subjects))
        keep_only_renames(&repair);
    VEC_EACH(subject, &repair.subjects)
        *subject = finish(&repair, *subject);
    repair.doubt = proof_doubt(given, repair.pipeline, &repair.subjects);
    if (repair.pipeline)
        repair.edits =
            pipeline_diff(arena, given ? given : pipeline_new(arena, (Span){0}), repair.pipeline);
    return repair;
}

bool repair_is_safe(const Repair *repair) {
    VEC_EACH(subject, &repair->subjects)
        VEC_EACH(edit, &(*subject)->edits)
            if (edit->is_unsafe)
                return false;
    return !repair->lost_jobs.count && !repair->doubt;
}

static bool concerns(const Repair *repair, const Edit *edit, const LostJob *lost) {
    const Pipeline *given = repair->request.pairs->pipeline;
    const char *pass =
        (edit->at >= 0 ? &repair->pipeline->steps.items[edit->at] : &given->steps.items[edit->from])
            ->name;
    return text_equal(pass, lost->pass) || text_equal(pass, lost->culprit);
}

// A loss that no one edit accounts for is laid at them all.
static const char *cost_of(const Repair *repair, const Edit *edit) {
    VEC_EACH(lost, &repair->lost_jobs) {
        bool is_accounted_for = false;
        VEC_EACH(other, &repair->edits)
            is_accounted_for |= concerns(repair, other, lost);
        if (!is_accounted_for || concerns(repair, edit, lost))
            return lost->cost;
    }
    return NULL;
}

static void add_edits(Arena *arena, const Repair *repair, const Subject *subject, Result *result) {
    const Pipeline *given = repair->request.pairs->pipeline;
    VEC_EACH(edit, &repair->edits) {
        const char *cost = repair->is_partial ? NULL : cost_of(repair, edit);
        const bool is_doubted = repair->doubt && !repair->is_partial &&
                                !proof_is_rename(given, repair->pipeline, edit, subject);
        VEC_PUSH(arena, &result->edits,
                 (PasslintEdit){edit_kind_name(edit->kind), edit->description, edit->reason, cost,
                                cost || is_doubted});
    }
    VEC_EACH(edit, &subject->edits)
        VEC_PUSH(arena, &result->edits,
                 (PasslintEdit){"module", edit->description, edit->reason, NULL, edit->is_unsafe});
}

const Verdict *repair_verdict(const Repair *repair, size_t index) {
    return evaluate_verdict(repair->subjects.items[index], repair->pipeline);
}

Result repair_result(const Repair *repair, size_t index) {
    Arena *arena = arena_of(repair);
    const Subject *subject = repair->subjects.items[index];
    const Span text = subject->pair.module;
    Result result = {.module = text.source ? text.source->path : NULL,
                     .target = subject->lint.target,
                     .pipeline = repair->pipeline ? pipeline_print(arena, repair->pipeline) : NULL,
                     .module_text = subject->edits.count ? str_copy(arena, span_text(text)) : NULL,
                     .is_built = repair->pipeline && !repair->request.pairs->pipeline};
    add_edits(arena, repair, subject, &result);
    const Verdict *verdict = repair_verdict(repair, index);
    if (verdict)
        result_take_verdict(arena, &result, verdict);
    return result;
}

void repair_close(const Repair *repair) {
    VEC_EACH(subject, &repair->subjects)
        subject_close(*subject);
}
