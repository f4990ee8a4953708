#include "engine/module_edits.h"

#include "engine/comparison.h"
#include "engine/evaluate.h"
#include "engine/proof.h"
#include "lint/lowering/refused_forms.h"
#include "lint/module/rules.h"

// A fix may only move a fault on, and one rule's fix may give another rule work.
enum { MOST_ROUNDS = 32, MOST_RULES = 64 };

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

static bool is_unsafe(const Subject *subject, const Diagnostic *finding) {
    return finding->fix_is_unsafe || proof_module_doubt(subject);
}

// The fixes of a module with old forms are for the text that it will have without them.
static bool is_wanted(const Subject *subject, const Diagnostic *finding, WantedEdits wanted) {
    const Settings *settings = subject->lint.settings;
    VEC_EACH(edit, &finding->fix)
        if (edit->span.source != subject->pair.module.source)
            return false;
    return finding->fix.count && finding->severity >= wanted.least &&
           (wanted.allows_unsafe || !is_unsafe(subject, finding)) &&
           !(settings->is_ignored && settings->is_ignored(finding));
}

// Applies the fixes of one rule that do not overlap. NULL when there is none.
static Subject *with_fixes(const Subject *subject, const char *rule, WantedEdits wanted) {
    Arena *arena = subject->lint.arena;
    TextEdits chosen = {0};
    ModuleEdits made = {0};
    VEC_EACH(item, &subject->findings) {
        const Diagnostic *finding = *item;
        if (!text_equal(finding->rule, rule) || !is_wanted(subject, finding, wanted) ||
            !can_join(&chosen, &finding->fix))
            continue;
        VEC_EACH(edit, &finding->fix)
            VEC_PUSH(arena, &chosen, *edit);
        const char *description =
            finding->fix_description ? finding->fix_description : finding->help;
        VEC_PUSH(arena, &made,
                 (ModuleEdit){description ? description : rule, finding->message,
                              is_unsafe(subject, finding)});
    }
    return chosen.count ? subject_with_edits(subject, &chosen, &made) : NULL;
}

// The higher, the further its evaluation gets. The findings become those that this shows.
static int measure(Subject *subject) {
    const Lint *lint = &subject->lint;
    if (evaluate_obstacle(subject, lint->pipeline))
        return STAGE_COMPARE + 1;
    const Outcome *outcome = evaluate(subject, lint->pipeline, subject->depth);
    const Verdict *verdict = outcome->verdict;
    module_rules_revise(lint, outcome->watch, verdict);
    refused_forms_report(lint, lint->pipeline, &verdict->failure);
    return verdict->failure.stage ? (int)verdict->failure.stage
                                  : STAGE_COMPARE + 1 + (int)verdict->level;
}

static size_t count_of(const Subject *subject, const char *rule, WantedEdits wanted) {
    size_t count = 0;
    VEC_EACH(finding, &subject->findings)
        count += text_equal((*finding)->rule, rule) && (*finding)->severity >= wanted.least;
    return count;
}

static bool offer(const Subject *subject, size_t choice, WantedEdits wanted) {
    return fixes_offer(&subject->lint, (FixOffer){choice, !wanted.is_final});
}

// Goes on until the rule has fewer findings, or none where they were too many for one round: each
// result costs a run. NULL when there is no such fix.
static Subject *with_choice(const Subject *subject, const char *rule, size_t choice,
                            WantedEdits wanted) {
    const size_t all = count_of(subject, rule, wanted), count = all > MOST_FIXES ? 1 : all;
    Subject *edited = with_fixes(subject, rule, wanted);
    for (size_t round = 1; edited && round < MOST_ROUNDS && count_of(edited, rule, wanted) >= count;
         round++) {
        offer(edited, choice, wanted);
        Subject *next = with_fixes(edited, rule, wanted);
        if (!next)
            break;
        subject_close(edited);
        edited = next;
    }
    return edited;
}

static bool must_keep_values(const char *id) {
    const Rule *rule = rule_find(id);
    return rule && yaml_get_flag(rule->yaml, "keeps-values");
}

static const Verdict *run_of(Subject *subject) {
    const Verdict *verdict = evaluate_verdict(subject, subject->lint.pipeline);
    return verdict && verdict->level >= LEVEL_RUNS && !verdict->failure.stage ? verdict : NULL;
}

// An error of another rule that the edit brings in, and that no further fix takes away.
static bool adds_error(const Subject *subject, const Subject *edited, WantedEdits wanted) {
    const WantedEdits errors = {.least = SEVERITY_ERROR};
    offer(edited, 0, wanted);
    VEC_EACH(item, &edited->findings) {
        const Diagnostic *finding = *item;
        if (finding->severity == SEVERITY_ERROR && !is_wanted(edited, finding, wanted) &&
            count_of(edited, finding->rule, errors) > count_of(subject, finding->rule, errors))
            return true;
    }
    return false;
}

// Where the first evaluation stopped early, what the second finds may have been there before.
static bool does_harm(Subject *subject, Subject *edited, const char *rule, WantedEdits wanted,
                      bool gets_further) {
    const Verdict *old = run_of(subject), *new = run_of(edited);
    if (old && new && old->memory && new->memory &&
        new->memory->leaked_count > old->memory->leaked_count)
        return true;
    return (subject->lint.module && !gets_further && adds_error(subject, edited, wanted)) ||
           (new && must_keep_values(rule) && compare_modules_differ(subject, edited));
}

// Of the ways to repair a rule's findings, the first that gets furthest. NULL when none will do.
static Subject *best_for_rule(Subject *subject, const char *rule, WantedEdits wanted) {
    const size_t count = count_of(subject, rule, wanted);
    const int before = measure(subject);
    int needed = evaluate_obstacle(subject, subject->lint.pipeline) ? 0 : before;
    Subject *best = NULL;
    for (size_t choice = 0; offer(subject, choice, wanted) || !choice; choice++) {
        Subject *edited = with_choice(subject, rule, choice, wanted);
        if (!edited)
            continue;
        const int reached = measure(edited);
        const bool is_better =
            (edited->lint.module || !subject->lint.module) &&
            count_of(edited, rule, wanted) < count && reached >= needed &&
            !does_harm(subject, edited, rule, wanted, before < STAGE_RUN && reached > before);
        Subject *dropped = is_better ? best : edited;
        if (dropped)
            subject_close(dropped);
        best = is_better ? edited : best;
        needed = is_better ? reached + 1 : needed;
        if (is_better && reached > STAGE_COMPARE)
            break;
    }
    return best;
}

// NULL when no rule but the hopeless has a fix.
static const char *next_rule(const Subject *subject, const Texts *hopeless, WantedEdits wanted) {
    offer(subject, 0, wanted);
    VEC_EACH(finding, &subject->findings)
        if (!texts_contain(hopeless, (*finding)->rule) && is_wanted(subject, *finding, wanted))
            return (*finding)->rule;
    return NULL;
}

Subject *module_edits_apply(Subject *subject, WantedEdits wanted) {
    Texts hopeless = {0};
    measure(subject);
    const char *rule;
    for (size_t i = 0; i < MOST_RULES && (rule = next_rule(subject, &hopeless, wanted)); i++) {
        Subject *edited = best_for_rule(subject, rule, wanted);
        if (!edited) {
            VEC_PUSH(subject->lint.arena, &hopeless, rule);
            continue;
        }
        subject_close(subject);
        subject = edited;
    }
    return subject;
}
