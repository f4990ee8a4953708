// A finding is first made from the module as it is written and from what its passes are known to
// do. A trial then has the last word on the steps that it could see into.
#include "lint/module/rules.h"

#include "lint/module/dossier.h"
#include "lint/passes/pipeline_rules.h"

static Diagnostic *describe(Review *review, const Defect *defect) {
    switch (defect->kind) {
    case FLAW_STACK_GROWTH:
        return stack_growth_report(review, defect);
    case FLAW_DYNAMIC_ALLOCA:
        return dynamic_alloca_report(review, defect);
    case FLAW_KERNEL_ALLOCA:
        return alloca_space_report(review, defect);
    default:
        return wording_report(review, defect);
    }
}

static void cap(Diagnostic *diagnostic, Severity most) {
    diagnostic->severity = diagnostic->severity < most ? diagnostic->severity : most;
}

// Passes that passlint does not see may yet mend it.
static bool is_in_doubt(const Review *review, const Defect *defect) {
    const bool goes_on = defect->step != FROM_INPUT && review->lint->target == TARGET_NONE;
    return defect->is_predicted || goes_on || (review->pipeline && review->outlook.is_unknown);
}

// `seen` counts the steps whose effect on the defect is already known.
static void report(Review *review, const Defect *defect, size_t seen) {
    const Lint *lint = review->lint;
    const Certainty is_cured = defect->flaw && (defect->step == FROM_INPUT || defect->is_predicted)
                                   ? outlook_cures(&review->outlook, seen, defect->flaw)
                                   : NO;
    Diagnostic *diagnostic = defect->is_gone || is_cured == YES ? NULL : describe(review, defect);
    if (!diagnostic)
        return;
    VEC_PUSH(lint->arena, &review->dossier->findings, (Finding){diagnostic, *defect});
    if (defect->step != FROM_INPUT) {
        const Step *step = &review->pipeline->steps.items[defect->step];
        rule_relate(lint->out, diagnostic, "pass", step->span, CAPTURES({"pass", step->name}));
    }
    if (is_cured == MAYBE || is_in_doubt(review, defect))
        cap(diagnostic, SEVERITY_WARNING);
    if (lint->pair->is_test)
        cap(diagnostic, SEVERITY_NOTE);
    review->dossier->wants_trial |=
        diagnostic->severity > SEVERITY_NOTE &&
        (defect->is_predicted || defect_layer(defect) != LAYER_BUFFERS ||
         defect->kind == FLAW_MISSING_WAIT);
}

static Review review_begin(const Lint *lint, const Pipeline *pipeline) {
    Dossier *dossier = lint->dossier;
    Diagnostics *out = lint->out;
    Map reported = {.arena = lint->arena};
    VEC_EACH(finding, &dossier->findings)
        map_put(&reported, KEY_OF(finding->diagnostic), finding);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++)
        if (!map_get(&reported, KEY_OF(out->items[i])))
            out->items[kept++] = out->items[i];
    out->count = kept;
    dossier->findings.count = 0;
    dossier->wants_trial = dossier->wants_newer_target = false;
    return (Review){lint, dossier, pipeline, outlook_of(lint->arena, pipeline),
                    .loops.arena = lint->arena};
}

static bool has_any(const Census *census, const Texts *patterns) {
    VEC_EACH(pattern, patterns)
        if (census_count(census, *pattern))
            return true;
    return false;
}

void module_rules_check(Lint *lint) {
    if (!lint->module || mlirOperationIsNull(lint->module->verified))
        return;
    Dossier *dossier = lint->dossier = NEW(lint->arena, Dossier);
    *dossier = (Dossier){.survey = survey_take(lint->module->verified)};
    Review review = review_begin(lint, lint->pipeline);
    AnalysisOptions options = outlook_options(&review.outlook, 0);
    options.staged = outlook_staged(&review.outlook);
    options.predicts = has_any(lint->census, &options.offloaded);
    const Survey *survey = &dossier->survey;
    if (!survey_has_gpu(survey) && !survey->frees && !survey->allocas_in_loops &&
        !options.predicts && !has_any(lint->census, &options.staged))
        return;
    dossier->analysis = analyse(lint->arena, lint->module->verified, &options);
    VEC_EACH(flaw, &dossier->analysis->flaws) {
        Defect *defect = defect_of(lint->arena, lint->module, *flaw, FROM_INPUT);
        defect->flaw = *flaw;
        if (defect->is_predicted)
            defect->step = outlook_maker(&review.outlook, defect->kind);
        VEC_PUSH(lint->arena, &dossier->defects, defect);
        report(&review, defect, 0);
    }
    fixes_offer(lint, (Offer){0});
}

static BackEnd back_end_of(const Watch *watch, const Verdict *verdict) {
    const Failure *failure = &verdict->failure;
    if (failure->stage == STAGE_PASSES && failure->step >= 0 &&
        pass_option_with_role(catalog_find(watch->pipeline->steps.items[failure->step].name),
                              "binary-format"))
        return BACK_END_FAILS;
    return verdict->binary_count ? BACK_END_WORKS : BACK_END_UNTRIED;
}

// What a lowering that fails has made is beside the point, unless it is why the back end fails.
void module_rules_revise(const Lint *lint, const Watch *watch, const Verdict *verdict) {
    if (!watch || (!watch->defects.count && !lint->dossier->defects.count))
        return;
    const Stage stage = verdict->failure.stage;
    const bool has_lowered = !stage || stage > STAGE_TRANSLATE;
    Review review = review_begin(lint, watch->pipeline);
    review.back_end = back_end_of(watch, verdict);
    Map flaws = {.arena = lint->arena};
    VEC_EACH(written, &lint->dossier->defects) {
        const uint64_t key = defect_key(*written);
        map_put(&flaws, KEY_OF(key), (*written)->flaw);
    }
    VEC_EACH(watched, &watch->defects) {
        Defect defect = **watched;
        const uint64_t key = defect_key(&defect);
        const Layer layer = defect_layer(&defect);
        defect.flaw = map_get(&flaws, KEY_OF(key));
        if (has_lowered || defect.step == FROM_INPUT ||
            (layer == LAYER_KERNELS && review.back_end == BACK_END_FAILS))
            report(&review, &defect,
                   has_lowered || layer != LAYER_HOST_STACK ? watch->seen[layer] : 0);
    }
    fixes_offer(lint, (Offer){0});
}

size_t module_rules_count_overflows(const Lint *lint, const Watch *watch) {
    size_t count = 0;
    for (size_t i = 0; watch && lint->target != TARGET_NONE && i < watch->defects.count; i++) {
        const Defect *defect = watch->defects.items[i];
        const Diagnostic finding = {.rule = defect_rule(defect->kind), .span = defect->at};
        count += defect->kind == FLAW_STACK_GROWTH && !defect->is_gone && stack_overflows(defect) &&
                 !(lint->settings->is_ignored && lint->settings->is_ignored(&finding));
    }
    return count;
}

bool module_rules_doom(const Watch *watch) {
    for (size_t i = 0; watch && i < watch->defects.count; i++) {
        const Defect *defect = watch->defects.items[i];
        if (defect->is_certain && !defect->is_gone &&
            (defect->kind == FLAW_HOST_MEMORY ||
             (defect->kind == FLAW_USE_AFTER_FREE && defect->step == FROM_INPUT)))
            return true;
    }
    return false;
}
