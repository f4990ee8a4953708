#include "readers/shell/script.h"

#include "base/regex.h"
#include "catalog/toolchain.h"
#include "pipeline/print.h"
#include "pipeline/target.h"
#include "readers/codebase/codebase.h"
#include "readers/files/paths.h"
#include "readers/shell/chains.h"
#include "readers/shell/tool_flags.h"
#include "readers/textual.h"

enum { MOST_CHAIN_LENGTH = 1000, MOST_PASSES_READ = 1000000 };

typedef struct {
    Reading *reading;
    const Script *script;
    size_t passes_read;
    Map seen; // from all that a chain says but its module, to the index of its Found
} Drafter;

static void report_unquoted(Draft *draft, const Word *word) {
    diagnostic_add(draft->errors, "pipeline-syntax", SEVERITY_ERROR, word->span,
                   "the shell rejects a parenthesis that is not in quotes")
        ->help = "put the pipeline in quotes";
    draft->is_broken = true;
}

static void report_surplus(Draft *draft, const Word *word) {
    diagnostic_add(draft->errors, "pipeline-syntax", SEVERITY_ERROR, word->span,
                   "`mlir-opt` takes `%s` for a second input", word->value.text.data)
        ->help = "join a value to its flag, as in --pass=\"first=1 second=2\"";
    draft->is_broken = true;
}

// Only of the linked release's own mlir-opt are all flags known.
static void report_refused(const Drafter *drafter, Draft *draft, const Invocation *invocation) {
    const int release = invocation->release ? invocation->release : drafter->reading->release;
    if (!invocation->refused.count || invocation->owner != OWNER_STOCK || toolchain()->is_listed ||
        (release ? release != RELEASE_LINKED : codebase_pins_llvm(drafter->script->source->path)))
        return;
    VEC_EACH(flag, &invocation->refused) {
        const char *name = str_copy(draft->arena, flag->name.text),
                   *meant = tool_flag_meant(draft->arena, name);
        diagnostic_add(draft->errors, "unknown-pass", SEVERITY_ERROR, flag->name.span,
                       "`mlir-opt` %d has no pass or flag called `%s`", RELEASE_LINKED, name)
            ->help = meant ? text_format(draft->arena, "did you mean `--%s`?", meant)
                           : "`mlir-opt --help` lists its flags";
    }
}

static void draft_chain(Drafter *drafter, Draft *draft, const Chain *chain, Found *found) {
    const Invocation *invocation = chain->invocation;
    if (chain->before->invocation)
        draft_chain(drafter, draft, chain->before, found);
    else
        draft->root->span = draft->anchor.span = invocation->span;
    if (invocation->span.end > draft->root->span.end)
        draft->root->span.end = invocation->span.end;
    Pair *pair = &found->pair;
    pair->release = invocation->release ? invocation->release : pair->release;
    pair->allows_unregistered_dialects |= invocation->allows_unregistered_dialects;
    found->verifies_diagnostics |= invocation->verifies_diagnostics;
    found->owner = invocation->owner > found->owner ? invocation->owner : found->owner;
    pair->tool = pair->tool ? pair->tool : invocation->own_tool;
    if (chain->length == 1)
        found->split_marker = invocation->split_marker;
    if (invocation->unquoted && drafter->script->kind <= SHELL_POSIX)
        report_unquoted(draft, invocation->unquoted);
    if (invocation->surplus && invocation->owner == OWNER_STOCK && !toolchain()->is_listed &&
        !drafter->script->is_example && !drafter->script->is_whole)
        report_surplus(draft, invocation->surplus);
    report_refused(drafter, draft, invocation);
    draft->folder = chain->folder;
    drafter->passes_read += 1 + invocation->passes.count;
    Node *list = draft_invocation(draft, invocation,
                                  pair->release ? pair->release : drafter->reading->release);
    list->is_permanent = invocation->has_extras;
    list->has_no_shell = drafter->script->has_no_shell;
    if (invocation->takes_any_root)
        draft_take_any_root(draft);
}

static bool is_finishing(const Pipeline *pipeline) {
    VEC_EACH(step, &pipeline->steps)
        if (tools_list("finishers", step->name))
            return true;
    return false;
}

static void set_target(const Script *script, const Chain *chain, Pair *pair) {
    pair->declares_at_top = chain->declares_at_top;
    pair->is_test =
        !chain->must_reach_llvm && !chain->read_as && (chain->is_looked_at || script->is_test);
    if (chain->must_reach_llvm) {
        pair->target = target_reaching_llvm(pair->pipeline);
    } else if (chain->read_as) {
        pair->target = chain->read_as;
    } else if (pair->is_test || chain->is_interrupted) {
        pair->target = TARGET_NONE;
    } else if (!script->is_whole && !is_finishing(pair->pipeline) &&
               target_infer(pair->pipeline) != TARGET_NONE) {
        pair->target = TARGET_NONE;
        pair->stops_early = true;
    }
}

static const char *signature_of(Arena *arena, const Chain *chain, const Found *found) {
    const Pair *pair = &found->pair;
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s %d %d %d %s %u", pipeline_print(arena, pair->pipeline), pair->target,
                  pair->is_test, found->skip.reason, pair->entry ? pair->entry : "",
                  pair->runner ? pair->runner->span.start : 0);
    for (; chain->invocation; chain = chain->before)
        buffer_format(&text, " %u %s", chain->invocation->span.start, chain->folder);
    VEC_EACH(step, &pair->pipeline->steps)
        buffer_format(&text, " %u", step->span.start);
    buffer_format(&text, " %d %d %d %d", !found->modules.count, !found->split_marker,
                  found->verifies_diagnostics, pair->allows_unregistered_dialects);
    return buffer_text(&text);
}

// A loop, a function or a pattern rule gives one pipeline many modules, and one repair serves all.
static void merge_last(Drafter *drafter, const Chain *chain) {
    Arena *arena = drafter->reading->arena;
    Founds *founds = &drafter->reading->founds;
    const Found *last = &VEC_LAST(founds);
    const Str signature = str_of(signature_of(arena, chain, last));
    const size_t *index = map_get(&drafter->seen, signature), own = founds->count - 1;
    if (!index) {
        map_put(&drafter->seen, signature, arena_copy(arena, &own, 1, sizeof own));
        return;
    }
    VEC_EACH(module, &last->modules)
        texts_add_once(arena, &founds->items[*index].modules, *module);
    founds->count--;
}

// Its lowering may fail, but it still needs passes that exist.
static bool ignores_errors(const Chain *chain) {
    return chain->invocation &&
           (chain->invocation->ignores_errors || ignores_errors(chain->before));
}

static void note_passes(const Reading *reading, const Chain *chain) {
    for (; chain->invocation; chain = chain->before)
        invocation_note_passes(reading, chain->invocation);
}

static void add_chain(Drafter *drafter, const Chain *chain) {
    Reading *reading = drafter->reading;
    const Script *script = drafter->script;
    const Span span = chain->invocation->span;
    if (chain->may_fail || script->skipped == SKIP_EXPECTED_FAILURE) {
        note_passes(reading, chain);
        reading_skip(reading, (Skip){SKIP_EXPECTED_FAILURE, span, NULL});
        return;
    }
    Diagnostics errors = {.arena = reading->arena};
    Draft draft = draft_new(reading->arena, &errors, NULL, span);
    Found found = {.pair.entry = chain->entry,
                   .pair.runner = chain->runner,
                   .owner = OWNER_STOCK,
                   .is_lenient = script->is_example};
    draft_chain(drafter, &draft, chain, &found);
    if (ignores_errors(chain))
        found.skip = (Skip){SKIP_EXPECTED_FAILURE, span, NULL};
    else if (script->skipped || (chain->doubt && script->is_test)) // its names hold on any machine
        found.skip = (Skip){SKIP_OTHER_MACHINE, span, NULL};
    else if (chain->doubt)
        found.skip = (Skip){SKIP_UNKNOWN_VALUE, span, chain->doubt};
    else if (chain->module)
        VEC_PUSH(reading->arena, &found.modules, chain->module);
    if (!script->is_example)
        diagnostics_append(reading->errors, &errors, NULL);
    if (draft.is_broken)
        note_passes(reading, chain);
    if (draft.is_broken || (!draft.steps && !found.modules.count && !found.skip.reason))
        return;
    reading_add(reading, &draft, found);
    set_target(script, chain, &VEC_LAST(&reading->founds).pair);
    merge_last(drafter, chain);
}

static bool is_within_limits(const Drafter *drafter, const Chain *chain) {
    if (chain->length <= MOST_CHAIN_LENGTH && drafter->passes_read <= MOST_PASSES_READ)
        return true;
    diagnostic_bad_input(drafter->reading->errors, chain->invocation->span,
                         drafter->passes_read > MOST_PASSES_READ
                             ? "the file has more than the limit of a million passes"
                             : "the pipeline has more than the limit of 1,000 commands");
    return false;
}

// The place of the command, and in a script that of its passes, which each call may choose.
static Str place_of(Arena *arena, const Script *script, const Invocation *invocation) {
    Buffer place = {.arena = arena};
    buffer_format(&place, "%u", invocation->span.start);
    for (size_t i = 0; !script->is_test && i < invocation->passes.count; i++)
        buffer_format(&place, " %u", invocation->passes.items[i].value.span.start);
    return str_of(buffer_text(&place));
}

// A command that is in doubt on one way through the script adds nothing if it is sure on another.
void script_read(Reading *reading, const Script *script) {
    Arena *arena = reading->arena;
    if (script->is_cut) {
        diagnostic_bad_input(reading->errors, span_of(script->source, 0, 0),
                             "the variables in this file expand past the limit of 8 MiB");
        return;
    }
    Drafter drafter = {reading, script, .seen.arena = arena};
    const Chains chains = chains_find(reading, script);
    Map sure = {.arena = arena};
    VEC_EACH(chain, &chains)
        if (!(*chain)->doubt)
            map_put(&sure, place_of(arena, script, (*chain)->invocation), *chain);
    for (size_t i = 0; i < chains.count && is_within_limits(&drafter, chains.items[i]); i++) {
        const Chain *chain = chains.items[i];
        const Invocation *invocation = chain->invocation;
        if (chain->is_foreign)
            reading_skip(reading,
                         (Skip){SKIP_FOREIGN_TOOL, invocation->span, invocation->own_tool});
        else if ((!chain->is_continued || chain->must_reach_llvm || chain->read_as ||
                  chain->is_looked_at) &&
                 !(chain->doubt && map_get(&sure, place_of(arena, script, invocation))))
            add_chain(&drafter, chain);
    }
}

void script_read_text(Reading *reading, Script script, Excerpt text) {
    script.source = text.span.source;
    VEC_PUSH(reading->arena, &script.texts, (ShellText){.text = text});
    script_read(reading, &script);
}

void script_read_decoded(Reading *reading, Script script, Decoded *text) {
    script.is_cut = text->is_cut;
    script_read_text(reading, script, decoded_finish(text));
}

void read_shell(Reading *reading, const Source *source) {
    const bool is_posix = regex_test("\\A#!.*\\b(da)?sh\\b", source->text);
    script_read_text(reading,
                     (Script){.kind = is_posix ? SHELL_POSIX : SHELL_BASH,
                              .folder = path_folder(reading->arena, source->path)},
                     excerpt_of_file(source));
}
