// `*-opt` commands that feed each other, through a pipe or through a file, are one pipeline. What
// the last one feeds says how far it must get.
#include "readers/script.h"

#include "base/regex.h"
#include "catalog/catalog.h"
#include "catalog/targets.h"
#include "readers/flags.h"
#include "readers/paths.h"
#include "readers/textual.h"

#include <string.h>

enum { MOST_CHAIN_LENGTH = 1000, MOST_PASSES_READ = 1000000 };

// A command with those before it. One with no invocation is a file, or the output of some program.
typedef struct Chain {
    const struct Chain *before;
    const Invocation *invocation;
    size_t length;
    const char *module;
    const char *entry;
    bool is_continued;
    bool must_reach_llvm;
    bool is_looked_at;
    bool may_fail;
} Chain;

typedef struct {
    Reading *reading;
    const Script *script;
    Map files; // from a file's name to the chain that wrote it
    VEC(Chain *) chains;
    size_t passes_read;
} Finder;

static Chain *chain_from(Finder *finder, const char *file, Chain *piped) {
    Chain *chain = file ? map_get(&finder->files, str_of(file)) : piped;
    if (chain && chain->length < MOST_CHAIN_LENGTH)
        return chain;
    chain = NEW(finder->reading->arena, Chain);
    chain->module = file;
    return chain;
}

// wasm-opt and its like have flags that look like passes.
static bool is_about_mlir(Arena *arena, const Invocation *invocation, const Chain *input) {
    bool is_so = invocation->owner == OWNER_STOCK || invocation->is_textual || input->invocation ||
                 (input->module && strstr(input->module, ".mlir"));
    VEC_EACH(flag, &invocation->passes)
        is_so |= catalog_find(str_copy(arena, flag->name.text)) != NULL;
    return is_so;
}

static Chain *add_optimizer(Finder *finder, const ShellCommand *command, size_t at, Chain *input) {
    Arena *arena = finder->reading->arena;
    const Word *words = command->words.items;
    Invocation *invocation = NEW(arena, Invocation);
    *invocation =
        invocation_read(arena, &words[at], &words[at + 1], command->words.count - at - 1,
                        command->is_piped || command->input || command->has_here_document);
    invocation->has_extras |= at > 0 || !command->is_piped || command->output;
    input = chain_from(finder, invocation->input, input);
    if (!is_about_mlir(arena, invocation, input))
        return NULL;
    Chain *chain = NEW(arena, Chain);
    *chain =
        (Chain){input, invocation, input->length + 1, input->module, .may_fail = input->may_fail};
    input->is_continued = true;
    VEC_PUSH(arena, &finder->chains, chain);
    if (invocation->output)
        map_put(&finder->files, str_of(invocation->output), chain);
    return chain;
}

static const char *flag_value(const ShellCommand *command, size_t at, const char *pattern) {
    RegexMatch match;
    const Str word = command->words.items[at].value.text;
    if (!regex_find(regex_get(pattern, NULL), word, 0, &match))
        return NULL;
    if (match.groups[0].length < word.length)
        return word.data + match.groups[0].length;
    return at + 1 < command->words.count ? command->words.items[at + 1].value.text.data : NULL;
}

static void add_consumer(Finder *finder, const ShellCommand *command, const char *name,
                         Chain *input) {
    bool needs_llvm = tools_list("runners", name);
    const char *entry = NULL;
    for (size_t i = 1; i < command->words.count; i++) {
        const Str word = command->words.items[i].value.text;
        needs_llvm |= tools_list("translators", name) && tools_list("translations", word.data);
        entry = entry ? entry : flag_value(command, i, "\\A--?e(=|\\z)");
        if (map_get(&finder->files, word))
            input = map_get(&finder->files, word);
    }
    if (!input)
        return;
    input->must_reach_llvm |= needs_llvm;
    input->is_looked_at |= text_equal(name, "FileCheck") || text_equal(name, "filecheck");
    input->entry = needs_llvm && entry && !strchr(entry, UNKNOWN_MARK) ? entry : input->entry;
}

static Chain *add_copier(Finder *finder, const ShellCommand *command, const char *name,
                         Chain *input) {
    const char *file = command->words.count == 2 ? command->words.items[1].value.text.data : NULL;
    if (text_equal(name, "cat"))
        return command->words.count > 2 ? NULL : chain_from(finder, file, input);
    if (file)
        map_put(&finder->files, str_of(file), input);
    return input;
}

// Gives what the command writes, where that is known.
static Chain *add_command(Finder *finder, const ShellCommand *command, Chain *input) {
    bool may_fail = command->may_fail;
    for (size_t at = 0; at < command->words.count; at++) {
        const char *word = command->words.items[at].value.text.data;
        const char *name = tool_name(finder->reading->arena, word);
        may_fail |= text_equal(name, "not");
        if (text_equal(name, "not") || tools_list("wrappers", name) || *word == '-' ||
            strchr(word, '='))
            continue;
        if (tools_list("copiers", name))
            return add_copier(finder, command, name, input);
        if (!tools_list("optimizers", name) || tools_list("other-optimizers", name)) {
            if (!may_fail)
                add_consumer(finder, command, name, input);
            return NULL;
        }
        Chain *chain = add_optimizer(finder, command, at, input);
        if (chain)
            chain->may_fail |= may_fail;
        return chain;
    }
    return NULL;
}

static void draft_chain(Finder *finder, Draft *draft, const Chain *chain, Found *found) {
    const Invocation *invocation = chain->invocation;
    if (chain->before->invocation)
        draft_chain(finder, draft, chain->before, found);
    else
        draft->root->span = draft->anchor.span = invocation->span;
    if (invocation->span.end > draft->root->span.end)
        draft->root->span.end = invocation->span.end;
    Pair *pair = &found->pair;
    pair->release = invocation->release ? invocation->release : pair->release;
    pair->allows_unregistered_dialects |= invocation->allows_unregistered_dialects;
    found->verifies_diagnostics |= invocation->verifies_diagnostics;
    found->owner = invocation->owner > found->owner ? invocation->owner : found->owner;
    if (chain->length == 1)
        found->split_marker = invocation->split_marker;
    finder->passes_read += 1 + invocation->passes.count;
    draft_invocation(draft, invocation, pair->release ? pair->release : finder->reading->release)
        ->is_permanent = invocation->has_extras;
}

// A module that is not there is made by some other step of the build.
static void find_module(const Finder *finder, const char *name, Found *found) {
    Arena *arena = finder->reading->arena;
    if (!name)
        return;
    const char *path = path_join(arena, finder->script->folder, name);
    const char *own = finder->script->text.span.source->path;
    if (text_equal(name, own) || path_is_file(path))
        VEC_PUSH(arena, &found->modules, text_equal(name, own) ? own : path);
}

static void add_chain(Finder *finder, const Chain *chain) {
    Reading *reading = finder->reading;
    const Script *script = finder->script;
    if (chain->may_fail || script->is_skipped) {
        VEC_PUSH(reading->arena, &reading->founds, (Found){.is_skipped = true});
        return;
    }
    Diagnostics errors = {.arena = reading->arena};
    Draft draft = draft_new(reading->arena, &errors, NULL, chain->invocation->span);
    Found found = {
        .pair.entry = chain->entry, .owner = OWNER_STOCK, .is_lenient = script->is_example};
    draft_chain(finder, &draft, chain, &found);
    find_module(finder, chain->module, &found);
    if (!script->is_example)
        diagnostics_append(reading->errors, &errors, NULL);
    if (draft.is_broken || (!draft.steps && !found.modules.count))
        return;
    reading_add(reading, &draft, found);
    Pair *pair = &VEC_LAST(&reading->founds).pair;
    pair->is_test = !chain->must_reach_llvm && (chain->is_looked_at || script->is_test);
    if (pair->is_test)
        pair->target = TARGET_NONE;
    else if (chain->must_reach_llvm)
        pair->target = target_reaching_llvm(pair->pipeline);
}

void script_read(Reading *reading, const Script *script) {
    Finder finder = {reading, script, .files.arena = reading->arena};
    const ShellCommands commands = shell_split(reading->arena, script->text);
    Chain *piped = NULL;
    VEC_EACH(command, &commands) {
        Chain *input = command->is_piped ? piped : NULL;
        piped = add_command(&finder, command,
                            command->input ? chain_from(&finder, command->input, NULL) : input);
        if (command->output)
            map_put(&finder.files, str_of(command->output), piped);
    }
    VEC_EACH(chain, &finder.chains)
        if ((!(*chain)->is_continued || (*chain)->must_reach_llvm) &&
            finder.passes_read < MOST_PASSES_READ)
            add_chain(&finder, *chain);
}

void script_read_decoded(Reading *reading, Script script, Decoded *text) {
    script.text = decoded_finish(text);
    if (text->is_cut)
        diagnostic_bad_input(reading->errors, span_of(text->source, 0, 0),
                             "the variables in this file expand past the limit of 8 MiB");
    else
        script_read(reading, &script);
}

void read_shell(Reading *reading, const Source *source) {
    if (regex_test("(?i)[-_]opt", source->text))
        script_read(reading, &(Script){excerpt_of_file(source),
                                       .folder = path_folder(reading->arena, source->path)});
}
