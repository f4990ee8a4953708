#include "readers/shell/chains.h"

#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/shell/program.h"
#include "readers/shell/response.h"

#include <string.h>

// What the script has put into a file or a pipe.
typedef struct {
    Chain *chain;
    const ShellStream *stream; // through which, or NULL
    const char *unit;
    bool is_contested; // another unit writes it too, and either may run last
} Written;

typedef struct {
    Arena *arena;
    Reading *reading;
    const Script *script;
    const ShellCommand *command;
    Map written;      // by path, or by the stream of a pipe
    Map dead_written; // the same within a branch that is not taken
    Chains chains;
} Finder;

static const char *word_at(const Finder *finder, size_t at) {
    const Words *words = &finder->command->words;
    return at < words->count ? words->items[at].value.text.data : "";
}

static const char *path_of(const Finder *finder, const char *name) {
    return shell_path(finder->arena, finder->command->folder, name);
}

// NULL where it is not known.
static const char *resolved(const Finder *finder, const char *path) {
    return shell_path_resolved(finder->arena, finder->script->folder, path);
}

// A module that is not there is made by some other step of the build. Scripts and pages in a
// subfolder are often meant for the top of their repository.
static const char *find_module(const Finder *finder, const char *name) {
    Arena *arena = finder->arena;
    const char *own = finder->script->source->path, *path = resolved(finder, name);
    if (text_equal(name, path_of(finder, own)) && finder->script->is_test)
        return own;
    if (!path || path_is_file(path))
        return path;
    const char *below = text_starts_with(name, OWN_FOLDER "/") ? name + strlen(OWN_FOLDER "/") : "";
    const char *top = strchr(below, '/') ? path_repository(arena, finder->script->folder) : NULL;
    return top && path_is_file(path_join(arena, top, below)) ? path_join(arena, top, below) : NULL;
}

static const Written *written_to(const Finder *finder, Str key) {
    const Written *dead = map_get(&finder->dead_written, key);
    return dead ? dead : map_get(&finder->written, key);
}

static Chain *unknown_after(const Finder *finder, Chain *input) {
    Chain *chain = NEW(finder->arena, Chain);
    chain->before = input;
    return chain;
}

static Chain *chain_in_file(const Finder *finder, const char *path) {
    const Written *written = written_to(finder, str_of(path));
    if (written && (!written->is_contested || text_equal(written->unit, finder->command->unit)))
        return written->chain;
    Chain *chain = unknown_after(finder, NULL);
    chain->module = written ? NULL : find_module(finder, path);
    chain->has_mlir_name = strcasestr(path_name(path), ".mlir");
    return chain;
}

static Chain *standard_input(const Finder *finder) {
    const ShellStream *stream = finder->command->input;
    if (stream && stream->path)
        return chain_in_file(finder, stream->path);
    const Written *written = stream ? written_to(finder, KEY_OF(stream)) : NULL;
    return written ? written->chain : unknown_after(finder, NULL);
}

// What is on the disk under this name is then out of date. A stream that two commands write holds
// the output of neither.
static void write_to(Finder *finder, Str key, const ShellStream *stream, Chain *chain) {
    const ShellCommand *command = finder->command;
    const Written *old = written_to(finder, key);
    const bool is_target =
        command->unit && text_equal(path_of(finder, command->unit), str_copy(finder->arena, key));
    Written now = {chain, stream, command->unit,
                   old && !is_target &&
                       (old->is_contested || !text_equal(old->unit, command->unit))};
    if (stream && (stream->appends || (old && old->stream == stream)))
        now.chain = unknown_after(finder, chain);
    map_put(command->is_dead ? &finder->dead_written : &finder->written, key,
            arena_copy(finder->arena, &now, 1, sizeof now));
}

static void write_file(Finder *finder, const char *name, Chain *chain) {
    write_to(finder, str_of(path_of(finder, name)), NULL, chain);
}

static void write_output(Finder *finder, Chain *chain) {
    const ShellStream *stream = finder->command->output;
    if (stream)
        write_to(finder, stream->path ? str_of(stream->path) : KEY_OF(stream), stream, chain);
}

// `--pass={a=1,b=2}` is two flags if lit runs bash, and one if it uses its own shell.
static Word as_any_shell_gives(const Finder *finder, Word word) {
    RegexMatch flag;
    if (!finder->script->is_test || !word.is_bare ||
        !regex_find(regex_get("\\A-[\\w-]+=(?=\\{)", NULL), word.value.text, 0, &flag))
        return word;
    const size_t end = flag.groups[0].length;
    Decoded text = decoded_new(finder->arena, word.span.source);
    decoded_append(&text, excerpt_part(word.value, 0, end));
    decoded_put_unknown(&text, str_of("braces"), excerpt_offset(word.value, end));
    word.value = decoded_finish(&text);
    return word;
}

// With each `@FILE` replaced by the words of that file, or by an unknown one.
static Words arguments_from(const Finder *finder, size_t first) {
    Words words = {0};
    for (size_t at = first; at < finder->command->words.count; at++) {
        const Word *word = &finder->command->words.items[at];
        if (*word_at(finder, at) != '@' || at == first) {
            VEC_PUSH(finder->arena, &words, as_any_shell_gives(finder, *word));
            continue;
        }
        const char *path = path_of(finder, word_at(finder, at) + 1);
        response_read(finder->reading,
                      written_to(finder, str_of(path)) ? NULL : resolved(finder, path), word,
                      &words);
    }
    return words;
}

// wasm-opt and its like have flags that look like passes.
static bool is_about_mlir(const Invocation *invocation, const Chain *input) {
    return invocation->is_textual || input->invocation || input->has_mlir_name;
}

static void continue_from(Chain *input) {
    input->is_continued = true;
    for (Chain *at = input; !at->invocation && at->before && !at->is_interrupted; at = at->before)
        at->is_interrupted = true, at->before->is_interrupted |= at->before->invocation != NULL;
}

static Chain *chain_after(Finder *finder, Chain *input, const Invocation *invocation,
                          bool may_fail) {
    const ShellCommand *command = finder->command;
    const char *folder = resolved(finder, command->folder);
    const Chain chain = {input,
                         invocation,
                         input->length + 1,
                         input->module,
                         folder ? folder : finder->script->folder,
                         command->doubt ? command->doubt : input->doubt,
                         .may_fail = may_fail || input->may_fail};
    if (!command->is_dead || command->doubt == input->doubt)
        continue_from(input);
    return arena_copy(finder->arena, &chain, 1, sizeof chain);
}

static void add_optimizer(Finder *finder, Program program) {
    Arena *arena = finder->arena;
    const ShellCommand *command = finder->command;
    const Words words = arguments_from(finder, program.at);
    Invocation *invocation = NEW(arena, Invocation);
    *invocation = invocation_read(arena, words.items, words.items + 1, words.count - 1,
                                  command->input != NULL);
    if (program.is_launched) { // it may be of any release
        invocation->owner = OWNER_OTHER;
        invocation->own_tool = tool_name(arena, word_at(finder, program.at));
    }
    invocation->has_extras |= program.at > 0 || !command->input || command->input->path ||
                              (command->output && command->output->path);
    invocation->has_extras |= invocation->lead == invocation->span.start; // no `|` can go with it
    Chain *input = invocation->input ? chain_in_file(finder, path_of(finder, invocation->input))
                                     : standard_input(finder);
    Chain *output = unknown_after(finder, input);
    if (is_built_on_mlir(arena, invocation)) {
        VEC_PUSH(arena, &finder->chains,
                 output = chain_after(finder, input, invocation, program.may_fail));
        output->module = program.is_launched ? NULL : output->module;
    } else {
        continue_from(output);
        invocation_note_passes(finder->reading, invocation);
        const Chain foreign = {.invocation = invocation, .is_foreign = true};
        if (is_about_mlir(invocation, input))
            VEC_PUSH(arena, &finder->chains, arena_copy(arena, &foreign, 1, sizeof foreign));
    }
    if (invocation->has_extras || invocation->has_bare_word)
        reading_note(finder->reading,
                     str_of(text_format(arena, "%s%s", texts_join(arena, &invocation->others, "\n"),
                                        invocation->has_bare_word ? "(" : "")));
    if (invocation->output)
        write_file(finder, invocation->output, output);
    else
        write_output(finder, output);
}

// The value of a flag that matches, which may be the next word; or NULL.
static const char *flag_value(const Finder *finder, size_t at, const char *pattern) {
    RegexMatch match;
    const char *word = word_at(finder, at);
    if (!regex_find(regex_get(pattern, NULL), str_of(word), 0, &match))
        return NULL;
    return word[match.groups[0].length] ? word + match.groups[0].length : word_at(finder, at + 1);
}

static const char *output_at(const Finder *finder, size_t at) {
    return flag_value(finder, at, "\\A--?(o|out|output|output-file)(=|\\z)");
}

// The last file among its words that the script has written, or NULL.
static const char *file_read(const Finder *finder, size_t first) {
    const char *file = NULL;
    for (size_t at = first; at < finder->command->words.count; at++)
        if (output_at(finder, at - 1) != word_at(finder, at) &&
            written_to(finder, str_of(path_of(finder, word_at(finder, at)))))
            file = word_at(finder, at);
    return file;
}

static void note_translation(const ShellCommand *command, Chain *input) {
    VEC_EACH(word, &command->words) {
        const char *flag = word->value.text.data;
        input->read_as = target_read_by(flag) ? target_read_by(flag) : input->read_as;
        input->declares_at_top |= regex_test("\\A--?declare-variables-at-top(=true|=1)?\\z", flag);
    }
}

static void set_demands(const Finder *finder, size_t at, const char *name, const char *file,
                        Chain *input) {
    const ShellCommand *command = finder->command;
    bool needs_llvm = tools_list("runners", name);
    const char *entry = NULL;
    for (size_t i = at + 1; i < command->words.count; i++) {
        needs_llvm |=
            tools_list("translators", name) && tools_list("translations", word_at(finder, i));
        entry = entry ? entry : flag_value(finder, i, "\\A--?e(=|\\z)");
    }
    input->must_reach_llvm |= needs_llvm;
    if (tools_list("translators", name))
        note_translation(command, input);
    if (needs_llvm)
        input->runner = runner_line_read(finder->arena, command, at, file, finder->script->is_test);
    input->is_looked_at |= strcasecmp(name, "FileCheck") == 0;
    input->entry =
        needs_llvm && entry && *entry && !strchr(entry, UNKNOWN_MARK) ? entry : input->entry;
}

// Any program but those that are known only to read may change a file that it is told of. A file of
// the project is taken to change only where the command says so.
static void forget_files(Finder *finder, size_t first, const char *name, Chain *input) {
    const size_t count = finder->command->words.count;
    const bool only_reads = tools_list("readers", name) || tools_list("runners", name) ||
                            tools_list("translators", name);
    bool is_in_place = false;
    for (size_t at = first; at < count; at++)
        is_in_place |= tools_list("editors", name) &&
                       regex_test("\\A(-[a-zA-Z]*i|--in-place)", word_at(finder, at));
    for (size_t at = first; at < count; at++) {
        const char *word = word_at(finder, at), *output = output_at(finder, at);
        const bool is_copy = tools_list("file-copiers", name);
        if (output ||
            (is_copy ? at + 1 == count
                     : is_in_place ||
                           (!only_reads && written_to(finder, str_of(path_of(finder, word))))))
            write_file(finder, output ? output : word, unknown_after(finder, input));
    }
}

static void add_other(Finder *finder, size_t at, const char *name, bool may_fail) {
    const char *file = file_read(finder, at + 1);
    Chain *input = file ? chain_in_file(finder, path_of(finder, file)) : standard_input(finder);
    if (!may_fail && (!finder->command->doubt || input->doubt))
        set_demands(finder, at, name, file, input);
    forget_files(finder, at + 1, name, input);
    if (!tools_list("preparers", name))
        write_output(finder, unknown_after(finder, input));
}

// `cat` and `tee`, with at most one file and no flag.
static bool add_copier(Finder *finder, size_t at, const char *name) {
    const char *file = word_at(finder, at + 1);
    if (finder->command->words.count > at + 2 || *file == '-')
        return false;
    const bool reads_file = *file && text_equal(name, "cat");
    Chain *input =
        reads_file ? chain_in_file(finder, path_of(finder, file)) : standard_input(finder);
    if (*file && !reads_file)
        write_file(finder, file, input);
    write_output(finder, input);
    return true;
}

static void add_command(Finder *finder) {
    const Program program = program_of(finder->arena, finder->command);
    const size_t at = program.at;
    const char *name = tool_name(finder->arena, word_at(finder, at));
    for (size_t i = 0; i < (program.is_optimizer ? at : finder->command->words.count); i++)
        reading_note(finder->reading, str_of(word_at(finder, i)));
    if (program.is_optimizer)
        add_optimizer(finder, program);
    else if (!tools_list("copiers", name) || !add_copier(finder, at, name))
        add_other(finder, at, name, program.may_fail);
}

Chains chains_find(Reading *reading, const Script *script) {
    Arena *arena = reading->arena;
    Finder finder = {arena, reading, script, .written.arena = arena, .dead_written.arena = arena};
    const ShellCommands commands =
        shell_follow(reading, &script->texts, script->kind, script->folder);
    VEC_EACH(command, &commands) {
        if (!command->is_dead)
            finder.dead_written = (Map){.arena = arena};
        finder.command = command;
        add_command(&finder);
    }
    return finder.chains;
}
