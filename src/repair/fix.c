// Errors in a module come first, since some of them stop any pipeline. Then the pipeline, for one
// module after another. Fixes for mere warnings come last, and stay only if they cost nothing.
#include "repair/fix.h"

#include "catalog/targets.h"
#include "lint/pipeline_rules.h"
#include "lint/run_findings.h"
#include "repair/minimize.h"
#include "repair/search.h"

typedef struct {
    Arena *arena;
    Diagnostics *out;
    bool allows_unsafe;
    size_t count;
    Patient **patients;
    Judge **judges; // NULL where there is nothing to execute
    Repair repair;
} Ward;

static bool can_execute(const Ward *ward, const Patient *patient) {
    return patient->lint.module && ward->repair.pipeline && !patient->pair.is_partial &&
           lint_has_passes(&patient->lint);
}

// The judge for a patient whose module or pipeline has changed.
static void reseat(Ward *ward, size_t index) {
    if (ward->judges[index])
        judge_rest(ward->judges[index]);
    const Patient *patient = ward->patients[index];
    ward->judges[index] =
        can_execute(ward, patient) ? judge_new(&patient->lint, ward->repair.shared) : NULL;
}

static void start_from_nothing(Ward *ward, Patient *patient) {
    if (patient->pair.target == TARGET_UNSTATED) {
        Texts ops = {0};
        VEC_EACH(group, &patient->lint.census->groups)
            VEC_PUSH(ward->arena, &ops, group->kind.name);
        patient->lint.target = patient->pair.target = target_for_ops(&ops);
    }
    if (patient->lint.target != TARGET_NONE)
        ward->repair.pipeline = pipeline_new(ward->arena, (Span){0});
}

static bool has_fix(const Patient *patient) {
    VEC_EACH(finding, &patient->findings)
        if ((*finding)->fix.count)
            return true;
    return patient->edits.count > 0;
}

static void admit(Ward *ward, const RepairRequest *request) {
    ward->repair.pipeline = request->pairs->pipeline;
    for (size_t i = 0; i < ward->count; i++) {
        Pair pair = request->pairs[i];
        pair.pipeline = ward->repair.pipeline;
        Patient *patient = ward->patients[i] = patient_new(ward->arena, request->settings, &pair);
        patient_apply_fixes(patient, SEVERITY_ERROR, ward->allows_unsafe);
        ward->repair.pipeline = patient->lint.pipeline;
    }
    Patient *first = ward->patients[0];
    if (!ward->repair.pipeline && first->lint.module && !first->pair.is_test &&
        (request->builds || has_fix(first)))
        start_from_nothing(ward, first);
    for (size_t i = 0; i < ward->count; i++)
        reseat(ward, i);
}

// Each search must keep the pipeline working for the modules before it.
static void repair_pipeline(Ward *ward) {
    Judge *earlier = NULL;
    for (size_t i = 0; i < ward->count && !ward->repair.is_partial; i++) {
        Judge *judge = ward->judges[i];
        if (!judge)
            continue;
        judge->earlier = earlier;
        if (!judge->lint.pair->pipeline ||
            judge_objection(judge, ward->repair.pipeline).failure.stage) {
            const Outcome outcome = search_repair(judge, ward->repair.pipeline, ward->out);
            ward->repair.pipeline = outcome.pipeline;
            ward->repair.is_partial = !outcome.is_repaired;
        }
        judge_rest(judge);
        earlier = judge;
    }
}

static void fix_warnings(Ward *ward, size_t index) {
    Patient *patient = ward->patients[index];
    const Verdict *before =
        ward->judges[index] ? judge_verdict(ward->judges[index], ward->repair.pipeline) : NULL;
    const Span text = patient->pair.module;
    const size_t count = patient->edits.count;
    const Pipeline *pipeline = ward->repair.pipeline;
    if (pipeline != patient->pair.pipeline)
        patient_change(patient, text, pipeline);
    if (before)
        judge_adopt(ward->judges[index], &patient->lint);
    if (ward->repair.is_partial ||
        !patient_apply_fixes(patient, SEVERITY_WARNING, ward->allows_unsafe) || !before)
        return;
    reseat(ward, index);
    const Verdict *after = judge_verdict(ward->judges[index], pipeline);
    if (after->level >= before->level &&
        (!after->failure.stage || after->failure.stage == before->failure.stage))
        return;
    patient->edits.count = count;
    patient_change(patient, text, pipeline);
    reseat(ward, index);
}

static void discharge(Ward *ward, size_t index, const Pair *pair) {
    Patient *patient = ward->patients[index];
    Judge *judge = ward->judges[index];
    RepairedModule module = {pair, patient->lint.target, patient->pair.module, {0}, NULL};
    VEC_EACH(edit, &patient->edits)
        VEC_PUSH(ward->arena, &module.edits, *edit);
    if (judge) {
        module.verdict = judge_verdict(judge, ward->repair.pipeline);
        if (module.verdict->failure.stage >= STAGE_LINK || !module.verdict->failure.stage)
            run_findings_report(&patient->lint, module.verdict);
        judge_rest(judge);
    }
    diagnostics_append(ward->out, &patient->findings, NULL);
    VEC_PUSH(ward->arena, &ward->repair.modules, module);
}

Repair repair_pairs(Arena *arena, const RepairRequest *request, Diagnostics *out) {
    const Pair *pairs = request->pairs;
    const size_t count = request->count;
    Ward ward = {arena,
                 out,
                 request->allows_unsafe,
                 count,
                 NEW_ARRAY(arena, Patient *, count),
                 NEW_ARRAY(arena, Judge *, count),
                 {.shared = arena_new_shared()}};
    admit(&ward, request);
    repair_pipeline(&ward);
    if (request->settings->minimizes && ward.repair.pipeline && !ward.repair.is_partial)
        ward.repair.pipeline = pipeline_minimize(ward.judges, count, ward.repair.pipeline);
    for (size_t i = 0; i < count; i++) {
        fix_warnings(&ward, i);
        discharge(&ward, i, &pairs[i]);
        lint_close(&ward.patients[i]->lint);
    }
    if (ward.repair.pipeline)
        ward.repair.edits =
            pipeline_diff(arena, pairs->pipeline ? pairs->pipeline : pipeline_new(arena, (Span){0}),
                          ward.repair.pipeline);
    return ward.repair;
}
