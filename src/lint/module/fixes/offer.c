#include "lint/module/fixes/offer.h"

#include "lint/module/fixes/mender.h"

// The rest wait for the next round, which keeps the time linear in the module.
enum { MOST_WAYS = 6, MOST_FIXES = 256 };

// The best first.
static Way *const WAYS[][MOST_WAYS] = {
    [FLAW_HOST_MEMORY] = {share_allocation, share_copy_of_global, share_tensor, register_allocation,
                          register_copy},
    [FLAW_DEVICE_MEMORY] = {share_device_allocation, copy_back, move_to_registered_memory},
    [FLAW_MISSING_WAIT] = {add_dependency, move_wait_up, add_wait},
    [FLAW_USE_AFTER_FREE] = {move_dealloc},
    [FLAW_LEAK] = {free_at_end, free_at_end_otherwise},
    [FLAW_STACK_GROWTH] = {hoist_out_of_loop, scope_iteration, restore_stack},
    [FLAW_DYNAMIC_ALLOCA] = {make_alloca_static, raise_own_target},
    [FLAW_KERNEL_ALLOCA] = {make_alloca_private, retype_alloca, make_workgroup_attribution},
};

// What all the fixes of one module need.
typedef struct {
    const Lint *lint;
    Lexer *lexer;
    Map ops; // by the offset of their name
    bool is_synchronous;
} Workshop;

bool mender_say(Mender *mender, const char *phrase, MlirValue value) {
    const char *name = lexer_name_of(mender->editor.lexer, value);
    mender->description = rule_phrase(mender->arena, defect_rule(mender->defect->kind), phrase,
                                      CAPTURES({"name", name ? name : ""}));
    return true;
}

static void note_op(MlirOperation op, void *data) {
    Workshop *workshop = data;
    const Role role = role_of(op);
    if (role == ROLE_TRANSFER ||
        (role == ROLE_ALLOCATE_DEVICE && !op_attribute(op, "hostShared").ptr))
        workshop->is_synchronous |= !token_of(workshop->lint->arena, op).ptr;
    if (!mlirOperationGetNumResults(op))
        return;
    const Span span = module_span_of(workshop->lint->module, op);
    if (span.source && !map_get(&workshop->ops, KEY_OF(span.start)))
        map_put(&workshop->ops, KEY_OF(span.start), op.ptr);
}

static Workshop workshop_of(const Lint *lint) {
    const Outlook outlook = outlook_of(lint->arena, lint->pipeline);
    Workshop workshop = {lint,
                         lexer_new(lint->arena, lint->module),
                         {.arena = lint->arena},
                         outlook_makes_async(&outlook)};
    op_walk(lint->module->verified, note_op, &workshop);
    return workshop;
}

// Gives whether the finding has a way of this number.
static bool mend(const Workshop *workshop, const Finding *finding, size_t choice) {
    const Lint *lint = workshop->lint;
    const Defect *defect = &finding->defect;
    const MlirOperation origin = {
        defect->origin.source ? map_get(&workshop->ops, KEY_OF(defect->origin.start)) : NULL};
    Mender chosen = {0};
    size_t found = 0;
    for (size_t i = 0; WAYS[defect->kind][i] && found <= choice; i++) {
        Mender mender = {lint->arena,
                         lint,
                         defect,
                         defect->flaw,
                         origin,
                         workshop->is_synchronous,
                         .editor = {lint->arena, .lexer = workshop->lexer}};
        if (WAYS[defect->kind][i](&mender) && !mender.editor.has_failed) {
            chosen = mender;
            found++;
        }
    }
    editor_reserve_names(&chosen.editor);
    finding->diagnostic->fix = chosen.editor.edits;
    finding->diagnostic->fix_description = chosen.description;
    finding->diagnostic->fix_is_unsafe = chosen.is_unsafe;
    return found > choice;
}

// Lowering makes this alloca, so the fault is best repaired in the pipeline.
static bool is_for_a_pass(const Lint *lint, const Defect *defect) {
    return defect->kind == FLAW_STACK_GROWTH && lint->pipeline && lint->target != TARGET_NONE &&
           defect->is_descriptor && op_is_invariant(defect->flaw->at, defect->flaw->other);
}

// A mere prediction is no ground for an edit.
static bool is_wanted(const Lint *lint, const Finding *finding, Offer offer) {
    const Defect *defect = &finding->defect;
    const bool is_written = defect->flaw && defect->step == FROM_INPUT;
    return finding->diagnostic->severity > SEVERITY_NOTE && !defect->is_predicted &&
           WAYS[defect->kind][0] && (is_written || defect->kind == FLAW_HOST_MEMORY) &&
           !(offer.leaves_to_passes && is_for_a_pass(lint, defect)) &&
           !(lint->settings->is_ignored && lint->settings->is_ignored(finding->diagnostic));
}

bool fixes_offer(const Lint *lint, Offer offer) {
    if (!lint->dossier || module_is_bytecode(lint->module->span))
        return false;
    Workshop workshop = {0};
    bool has_choice = false;
    size_t count = 0;
    VEC_EACH(finding, &lint->dossier->findings) {
        finding->diagnostic->fix = (TextEdits){0};
        if (count == MOST_FIXES || !is_wanted(lint, finding, offer))
            continue;
        if (!count++)
            workshop = workshop_of(lint);
        has_choice |= mend(&workshop, finding, offer.choice);
    }
    return has_choice;
}
