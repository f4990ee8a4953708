#include "repair/module_fix.h"

static void open_patient(Patient *patient, Arena *arena, const Settings *settings) {
    patient->findings = (Diagnostics){.arena = arena};
    patient->lint = lint_open(arena, settings, &patient->pair, &patient->findings);
}

Patient *patient_new(Arena *arena, const Settings *settings, const Pair *pair) {
    Patient *patient = NEW(arena, Patient);
    patient->pair = *pair;
    open_patient(patient, arena, settings);
    return patient;
}

void patient_change(Patient *patient, Span module, const Pipeline *pipeline) {
    lint_close(&patient->lint);
    patient->pair.module = module;
    patient->pair.pipeline = pipeline;
    open_patient(patient, patient->lint.arena, patient->lint.settings);
}

static bool is_same(const TextEdit *left, const TextEdit *right) {
    return left->span.start == right->span.start && left->span.end == right->span.end &&
           text_equal(left->replacement, right->replacement);
}

// A fix goes in whole or waits for the next round.
static bool can_join(const TextEdits *chosen, const TextEdits *fix) {
    VEC_EACH(edit, fix) {
        VEC_EACH(other, chosen)
            if (is_same(edit, other) ||
                (edit->span.start < other->span.end && other->span.start < edit->span.end))
                return false;
    }
    return true;
}

// The fixes of a module with old forms are for the text that it will have without them.
bool patient_takes_fix(const Patient *patient, const Diagnostic *finding, Severity least,
                       bool allows_unsafe) {
    const Settings *settings = patient->lint.settings;
    VEC_EACH(edit, &finding->fix)
        if (edit->span.source != patient->pair.module.source)
            return false;
    return finding->fix.count && finding->severity >= least &&
           (allows_unsafe || !finding->fix_is_unsafe) &&
           !(settings->is_ignored && settings->is_ignored(finding));
}

bool patient_apply_fixes(Patient *patient, const char *rule, Severity least, bool allows_unsafe) {
    Arena *arena = patient->lint.arena;
    const Span old = patient->pair.module;
    TextEdits chosen = {0};
    VEC_EACH(item, &patient->findings) {
        const Diagnostic *finding = *item;
        if (!text_equal(finding->rule, rule) ||
            !patient_takes_fix(patient, finding, least, allows_unsafe) ||
            !can_join(&chosen, &finding->fix))
            continue;
        VEC_EACH(edit, &finding->fix)
            VEC_PUSH(arena, &chosen, *edit);
        const char *description =
            finding->fix_description ? finding->fix_description : finding->help;
        VEC_PUSH(arena, &patient->edits,
                 (ModuleEdit){description ? description : finding->rule, finding->message,
                              finding->fix_is_unsafe});
    }
    if (!chosen.count)
        return false;
    const Source *edited = source_edited(arena, old.source, &chosen);
    patient_change(patient,
                   span_of(edited, old.start, old.end + edited->length - old.source->length),
                   patient->pair.pipeline);
    return true;
}
