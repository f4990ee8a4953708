#include "repair/module_fix.h"

#include <string.h>

// One fix can uncover the next, but not without end.
enum { MOST_ROUNDS = 8 };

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
static bool can_join(const TextEdits *chosen, const TextEdits *fix, const Source *source) {
    VEC_EACH(edit, fix) {
        if (edit->span.source != source)
            return false;
        VEC_EACH(other, chosen)
            if (is_same(edit, other) ||
                (edit->span.start < other->span.end && other->span.start < edit->span.end))
                return false;
    }
    return fix->count > 0;
}

static bool apply_round(Patient *patient, Severity least, bool allows_unsafe) {
    Arena *arena = patient->lint.arena;
    const Settings *settings = patient->lint.settings;
    const Span old = patient->pair.module;
    TextEdits chosen = {0};
    VEC_EACH(item, &patient->findings) {
        const Diagnostic *finding = *item;
        if (settings->is_ignored && settings->is_ignored(finding))
            continue;
        if (finding->severity < least || (finding->fix_is_unsafe && !allows_unsafe) ||
            !can_join(&chosen, &finding->fix, old.source))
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

// A fix that breaks the module is taken back.
bool patient_apply_fixes(Patient *patient, Severity least, bool allows_unsafe) {
    const size_t before = patient->edits.count;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        const Span text = patient->pair.module;
        const size_t count = patient->edits.count;
        const bool did_parse = patient->lint.module != NULL;
        if (!text.source || !apply_round(patient, least, allows_unsafe))
            break;
        if (did_parse && !patient->lint.module) {
            patient->edits.count = count;
            patient_change(patient, text, patient->pair.pipeline);
            break;
        }
    }
    return patient->edits.count > before;
}
