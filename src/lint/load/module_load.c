// A module that parses costs one parse. Only one that does not is searched for old forms, rewritten
// and parsed again, and what MLIR then still rejects is reported in MLIR's words.
#include "lint/load/module_load.h"

#include "catalog/op_registry.h"
#include "catalog/spelling.h"
#include "catalog/toolchain.h"
#include "exec/passes.h"
#include "lint/load/removed_ops.h"
#include "lint/lowering/mlir_messages.h"
#include "lint/passes/pipeline_rules.h"
#include "lint/passes/upgrade.h"
#include "readers/codebase/codebase.h"

#include <string.h>

#define RULE "invalid-module"

static const Module *parse(const Lint *lint, MlirContext context, Span text, IrCapture *capture) {
    return pass_runner()->parse(lint->arena, context, text, capture);
}

static void advise(const Lint *lint, Diagnostic *diagnostic, const IrError *error) {
    Arena *arena = lint->arena;
    const Str token = span_text(diagnostic->span);
    const size_t quotes = token.length > 2 && token.data[0] == '"';
    const char *op = str_copy(arena, (Str){token.data + quotes, token.length - (2 * quotes)});
    if (strstr(error->text, "'gpu.container_module' attribute"))
        diagnostic->help = rule_phrase(arena, RULE, "container", NULL);
    if (!strstr(error->text, "is unknown") && !strstr(error->text, "unregistered") &&
        !strstr(error->text, "not found for custom op"))
        return;
    Texts siblings = op_siblings(arena, op, toolchain()->release);
    const Texts own =
        lint->pair->codebase ? map_keys(arena, &lint->pair->codebase->ops) : (Texts){0};
    VEC_EACH(name, &own)
        VEC_PUSH(arena, &siblings, *name);
    const char *meant = spelling_nearest(arena, op, &siblings);
    if (meant)
        diagnostic->help = rule_phrase(arena, RULE, "did-you-mean", CAPTURES({"op", meant}));
    else if (strchr(op, '.') && !op_has_known_dialect(op) && !toolchain()->is_listed)
        diagnostic->help = rule_phrase(arena, RULE, "foreign", NULL);
}

static void report(const Lint *lint, const Rewriting *rewriting, const IrError *error) {
    const Span place = module_span_at(rewriting->current, error->position);
    const Span start =
        span_of(rewriting->written.source, rewriting->written.start, rewriting->written.start);
    const char *variant = lint_release(lint) == toolchain()->release ? "rejected" : "unreadable";
    // MLIR follows an unknown dialect with a list of all that it knows.
    const char *list = strstr(error->text, "; Available dialects");
    const char *message =
        list ? str_copy(lint->arena, (Str){error->text, (size_t)(list - error->text)})
             : error->text;
    Diagnostic *diagnostic = rule_report(
        lint->out, RULE, variant, place.source ? old_forms_written_span(rewriting, place) : start,
        CAPTURES({"message", message}));
    VEC_EACH(note, &error->notes) {
        const Span span =
            old_forms_written_span(rewriting, module_span_at(rewriting->current, note->position));
        if (span.source && span.start != diagnostic->span.start)
            VEC_PUSH(lint->arena, &diagnostic->related, (Related){span, note->text});
        else if (!text_starts_with(note->text, "see current operation") &&
                 !text_starts_with(note->text, "Available dialects"))
            VEC_PUSH(lint->arena, &diagnostic->notes, note->text);
    }
    advise(lint, diagnostic, error);
}

static const Module *parse_rewritten(const Lint *lint, MlirContext context, Rewriting *rewriting,
                                     IrCapture *capture) {
    *rewriting = removed_ops_rewrite(lint);
    if (removed_ops_are_left(rewriting)) {
        if (lint_release(lint) == RELEASE_LINKED)
            return NULL;
    } else if (rewriting->found.count) {
        const Module *module = parse(lint, context, rewriting->current, capture);
        if (module)
            return module;
    }
    VEC_EACH(error, &capture->errors)
        report(lint, rewriting, error);
    return NULL;
}

static void report_for_older_tool(const Lint *lint, const Rewriting *written,
                                  const IrCapture *capture) {
    const size_t before = lint->out->count;
    removed_ops_rewrite(lint);
    if (lint->out->count == before)
        VEC_EACH(error, &capture->errors)
            report(lint, written, error);
}

// An older tool reads old forms that keep the linked MLIR, and so the analyses, from the module.
static const Module *with_verified_form(const Lint *lint, const Module *module) {
    Lint quiet = *lint;
    quiet.out = &(Diagnostics){.arena = lint->arena};
    const Rewriting rewriting = removed_ops_rewrite(&quiet);
    IrCapture ignored;
    const Module *today = module_parse(lint->arena, module->context, rewriting.current, &ignored);
    Module *both = arena_copy(lint->arena, module, 1, sizeof *module);
    both->verified = today ? today->op : module->verified;
    return both;
}

static bool is_empty(const Module *module) {
    const MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(module->op, 0));
    return mlirOperationIsNull(mlirBlockGetFirstOperation(body));
}

// What earlier modules have loaded or named there can make a sound one fail, so a failure is not
// believed.
static const Module *parse_in_common(const Lint *lint) {
    if (!lint->settings->is_static || !pass_runner()->is_in_process ||
        lint->pair->allows_unregistered_dialects)
        return NULL;
    const Span text = lint->pair->module;
    const MlirContext context = ir_context_common(text.end - text.start);
    IrCapture capture;
    return mlirContextIsNull(context) ? NULL : parse(lint, context, text, &capture);
}

static const Module *parse_alone(const Lint *lint, Rewriting *rewriting) {
    const MlirContext context = ir_context_new(lint->pair->allows_unregistered_dialects);
    IrCapture capture;
    const Module *module = parse(lint, context, lint->pair->module, &capture);
    if (module)
        mlir_warnings_report(lint, NULL, &capture.warnings);
    // The rewrites are in today's syntax, which an older tool may not read.
    if (!module && toolchain()->release != RELEASE_LINKED)
        report_for_older_tool(lint, rewriting, &capture);
    else if (!module)
        module = parse_rewritten(lint, context, rewriting, &capture);
    if (!module)
        mlirContextDestroy(context);
    return module;
}

const Module *module_load(const Lint *lint) {
    const Span text = lint->pair->module;
    Rewriting rewriting = {lint->arena, text, .current = text};
    const size_t first = lint->out->count;
    const Module *module = parse_in_common(lint);
    if (!module)
        module = parse_alone(lint, &rewriting);
    if (upgrade_soften(lint, first)) { // its old forms may be what its release needs
        module_unload(module);
        return NULL;
    }
    if (!module)
        return NULL;
    if (mlirOperationIsNull(module->verified))
        module = with_verified_form(lint, module);
    if (text.end - text.start == text.source->length && !lint->pair->is_test && is_empty(module))
        rule_report(lint->out, RULE, "empty", span_of(text.source, 0, 0), NULL);
    if (lint_release(lint) != toolchain()->release)
        removed_ops_check_too_new(lint, &rewriting, module);
    return module;
}

static void destroy_with_context(void *root) {
    const MlirOperation op = {root};
    const MlirContext context = mlirOperationGetContext(op);
    mlirOperationDestroy(op);
    ir_context_free(context);
}

void module_unload(const Module *module) {
    if (module && module->verified.ptr && !mlirOperationEqual(module->verified, module->op))
        mlirOperationDestroy(module->verified);
    if (module)
        worker_release_later(destroy_with_context, module->op.ptr);
}
