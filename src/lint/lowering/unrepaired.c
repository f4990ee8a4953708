// What can be said of a failing lowering when no edit is known to repair it.
#include "catalog/catalog.h"
#include "ir/op.h"
#include "lint/lowering/causes.h"
#include "lint/lowering/mlir_messages.h"
#include "pipeline/print.h"

#include <string.h>

enum { MOST_CAST_GROUPS = 4 };

static void advise(const Evidence *evidence, Diagnostic *diagnostic) {
    const char *advice = evidence_advise(evidence, diagnostic);
    if (advice)
        diagnostic->help = advice;
}

static void report_schedule_failure(const Evidence *evidence, Span span) {
    const Lint *lint = evidence->lint;
    const Step *step = evidence_failing_step(evidence);
    const IrError *error = evidence->symptom->failure.error;
    const Capture *captures =
        CAPTURES({"pass", step->name}, {"message", mlir_first_line(lint->out->arena, error->text)});
    Diagnostic *diagnostic = rule_report(lint->out, "pass-failure", "schedule", span, captures);
    mlir_notes_attach(lint, evidence->pipeline, error, diagnostic);
    rule_relate(lint->out, diagnostic, "runs-schedule", step->span, captures);
    advise(evidence, diagnostic);
}

static void report_failure(const Lint *lint, const Symptom *symptom) {
    const Evidence evidence = evidence_of(lint, symptom, NULL);
    const Step *step = evidence_failing_step(&evidence);
    const Stage stage = symptom->failure.stage;
    const char *variant = stage == STAGE_TRANSLATE ? "translate" : "codegen";
    if (stage >= STAGE_RUN)
        variant = "run";
    if (symptom->failure.loss)
        variant = "loss";
    if (step)
        variant = stage == STAGE_PIPELINE ? "rejected" : "pass";
    const size_t index = step ? (size_t)symptom->failure.step : evidence.pipeline->steps.count;
    Diagnostic *diagnostic =
        rule_report(lint->out, "pass-failure", variant, evidence_step_span(&evidence, index),
                    CAPTURES({"pass", step ? step->name : NULL}, {"fails", evidence.fails},
                             {"language", target_language(symptom->target)}));
    evidence_attach(&evidence, diagnostic, step);
    diagnostic->help =
        diagnostic->help ? diagnostic->help : worker_advice(lint->out->arena, symptom->failure.end);
    advise(&evidence, diagnostic);
    if (!symptom->trace->is_predicted)
        evidence_point_to_reduce(lint->out->arena, diagnostic);
}

static void report_casts(const Lint *lint, const Symptom *symptom, const OpGroup *group) {
    Arena *arena = lint->out->arena;
    const Census *census = trace_end(symptom->trace);
    const CastGroup unknown = {.from = "one type", .to = "another", .span = group->span};
    const CastGroup *first = census->casts.count ? census->casts.items : &unknown;
    const char *casts =
        text_counted(arena, census_count(census, OP_CAST), "unrealized cast", "unrealized casts");
    Diagnostic *diagnostic =
        rule_report(lint->out, "leftover-cast", "default",
                    first->span.source ? first->span : lint->pipeline->span,
                    CAPTURES({"casts", casts}, {"from", first->from}, {"to", first->to}));
    for (size_t i = 0; i < census->casts.count && i < MOST_CAST_GROUPS; i++) {
        const CastGroup *cast = &census->casts.items[i];
        rule_relate(lint->out, diagnostic, "group", (Span){0},
                    CAPTURES({"casts", text_counted(arena, cast->count, "cast", "casts")},
                             {"from", cast->from}, {"to", cast->to}, {"producer", cast->producer},
                             {"user", cast->user ? cast->user : "nothing"}));
    }
}

void report_partial_casts(const Lint *lint, const Trace *trace) {
    const size_t count = census_count(trace_end(trace), OP_CAST);
    if (count)
        rule_report(lint->out, "leftover-cast", "partial", VEC_LAST(&lint->pipeline->steps).span,
                    CAPTURES({"casts", text_counted(lint->out->arena, count, "unrealized cast",
                                                    "unrealized casts")}));
}

static void report_stuck(const Lint *lint, const Symptom *symptom, const Stuck *stuck) {
    const OpGroup *group = stuck->group;
    const Evidence evidence = evidence_of(lint, symptom, group);
    const Step *steps = evidence.pipeline->steps.items;
    const int converter = trace_passed_over(symptom->trace, group, symptom->target);
    const Capture *captures =
        CAPTURES({"op", group->kind.name}, {"ops", evidence.ops}, {"in", evidence.in},
                 {"pass", converter >= 0 ? steps[converter].name : NULL});
    Span span = group->span.source ? group->span : evidence.pipeline->span;
    if (converter >= 0)
        span = evidence_step_span(&evidence, (size_t)converter);
    const char *variant = stuck->slot ? "stuck" : "unknown";
    Diagnostic *diagnostic = rule_report(lint->out, "missing-conversion",
                                         converter >= 0 ? "passed-over" : variant, span, captures);
    if (group->origin->step >= 0 && steps[group->origin->step].span.source)
        rule_relate(lint->out, diagnostic, "creator", steps[group->origin->step].span, captures);
    evidence_attach(&evidence, diagnostic, NULL);
    advise(&evidence, diagnostic);
}

// A pass that fails at an op which an earlier pass usually takes away lacks that pass.
static bool is_unprepared(const Symptom *symptom, const Step *failing, const Stuck *stuck) {
    const Span place = stuck->group->span, failure = symptom->failure.span;
    const PassInfo *pass = catalog_find(failing->name);
    if (stuck->slot && pass && pass->expansion && strstr(pass->expansion, stuck->slot->step.name))
        return false;
    return stuck->slot && step_lowers(&stuck->slot->step, &stuck->group->kind) && place.source &&
           place.source == failure.source && place.start == failure.start &&
           stuck->slot->stage <= order_stages(failing->name).first &&
           pipeline_find(symptom->trace->pipeline, stuck->slot->step.name, 0) < 0;
}

static void report_unprepared(const Lint *lint, const Symptom *symptom, const Stuck *stuck) {
    Arena *arena = lint->out->arena;
    const Evidence evidence = evidence_of(lint, symptom, NULL);
    const Step *failing = evidence_failing_step(&evidence), *wanted = &stuck->slot->step;
    const Capture *captures = CAPTURES(
        {"op", stuck->group->kind.name}, {"in", evidence_of(lint, symptom, stuck->group).in},
        {"pass", wanted->name}, {"side", "before"}, {"step", step_print_nested(arena, wanted)},
        {"place", text_format(arena, "before `%s`", failing->name)});
    Diagnostic *diagnostic =
        rule_report(lint->out, "missing-conversion", "default",
                    evidence_step_span(&evidence, (size_t)symptom->failure.step), captures);
    evidence_attach(&evidence, diagnostic, failing);
    diagnostic->help = rule_phrase(arena, "missing-conversion", "insert", captures);
    evidence_point_to_fix(arena, diagnostic, false);
}

void report_unrepaired(const Lint *lint, const Symptom *symptom) {
    const Evidence evidence = evidence_of(lint, symptom, NULL);
    const Step *failing = evidence_failing_step(&evidence);
    const Span in_schedule = evidence_schedule_span(&evidence);
    if (in_schedule.source) {
        report_schedule_failure(&evidence, in_schedule);
        return;
    }
    const StuckOps stuck = trace_stuck(lint->arena, symptom->trace, symptom->target);
    VEC_EACH(entry, &stuck) {
        if (failing && is_unprepared(symptom, failing, entry)) {
            report_unprepared(lint, symptom, entry);
            return;
        }
        if (failing && !order_finishes(failing->name, entry->group->kind.place))
            continue;
        if (text_equal(entry->group->kind.name, OP_CAST))
            report_casts(lint, symptom, entry->group);
        else
            report_stuck(lint, symptom, entry);
        return;
    }
    if (symptom->failure.stage)
        report_failure(lint, symptom);
}
