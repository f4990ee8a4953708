#include "readers/shell/flags.h"

#include "base/embedded.h"
#include "base/regex.h"
#include "catalog/catalog.h"
#include "catalog/toolchain.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"
#include "readers/codebase/slips.h"
#include "readers/files/paths.h"
#include "readers/shell/tool_flags.h"
#include "readers/textual.h"

#include <stdlib.h>
#include <string.h>

const Yaml *tools_section(const char *name) {
    static const Yaml *file;
    file = file ? file : embedded_yaml("rules/passes/tools.yaml");
    return yaml_get(file, name);
}

bool tools_list(const char *list, const char *name) {
    return yaml_any_matches(tools_section(list), name);
}

const char *tool_name(Arena *arena, const char *word) {
    const char *name = path_name(word), *unknown = strrchr(name, UNKNOWN_MARK);
    name = strchr(name, ':') ? strrchr(name, ':') + 1 : name; // a label of Bazel
    RegexMatch match;
    regex_find(regex_get("\\A(?s)(.*?)(-\\d+|\\.exe|-exe|-executable|-bin|-path)?\\z", NULL),
               str_of(unknown ? unknown + 1 : name), 0, &match);
    return match.groups[1].data ? str_copy(arena, match.groups[1]) : name;
}

bool is_optimizer(const char *name) {
    return tools_list("optimizers", name) && !tools_list("other-optimizers", name);
}

static int release_of(const char *tool) {
    RegexMatch match;
    if (!regex_find(regex_get("(?:-opt|/llvm)-(\\d\\d)(?:/|\\z)", NULL), str_of(tool), 0, &match))
        return 0;
    const long release = strtol(match.groups[1].data, NULL, 10);
    return release >= RELEASE_OLDEST && release <= RELEASE_LINKED ? (int)release : 0;
}

const char *implicit_anchor(const char *pass, int release) {
    const PassInfo *info = catalog_find(pass);
    const char *anchor = info ? pass_restriction(info, release ? release : RELEASE_LINKED) : NULL;
    // A pass that asks for an interface has no op to be nested under.
    return anchor && strchr(anchor, '.') && !text_equal(anchor, "builtin.module") ? anchor : NULL;
}

static PassFlag split_flag(const Word *word) {
    const char *text = word->value.text.data;
    const size_t start = strspn(text, "-"), end = start + strcspn(text + start, "=");
    return (PassFlag){word, excerpt_part(word->value, start, end),
                      excerpt_from(word->value, end + 1), word->lead};
}

static bool is_pipeline_flag(const PassFlag *flag) {
    return str_is(flag->name.text, "pass-pipeline") || str_is(flag->name.text, "p");
}

// Of several `--pass-pipeline`, the last counts.
static void add_pass(Arena *arena, Invocation *invocation, PassFlag flag, bool is_textual) {
    size_t kept = 0;
    for (size_t i = 0; (is_textual || invocation->is_textual) && i < invocation->passes.count;
         i++) {
        const PassFlag old = invocation->passes.items[i];
        const bool is_replaced = is_textual && is_pipeline_flag(&old);
        if (!is_replaced && *old.word->value.text.data == '-' &&
            is_textual != is_pipeline_flag(&old))
            invocation->clash = is_textual ? flag.word->span : old.word->span;
        if (!is_replaced)
            invocation->passes.items[kept++] = old;
    }
    invocation->passes.count = is_textual ? kept : invocation->passes.count;
    invocation->is_textual |= is_textual;
    VEC_PUSH(arena, &invocation->passes, flag);
}

static void read_tool_flag(Invocation *invocation, const char *name, const char *value) {
    const bool is_on = !text_equal(value, "false") && !text_equal(value, "0");
    invocation->has_extras = true;
    invocation->ignores_errors |=
        text_equal(name, "verify-diagnostics") && text_equal(value, "only-expected");
    invocation->takes_any_root |= text_equal(name, "no-implicit-module");
    if (text_equal(name, "o"))
        invocation->output = text_equal(value, "-") ? NULL : value;
    else if (text_equal(name, "split-input-file"))
        invocation->split_marker = *value ? value : SPLIT_MARKER;
    else if (text_equal(name, "allow-unregistered-dialect"))
        invocation->allows_unregistered_dialects = is_on;
    else if (text_equal(name, "verify-diagnostics"))
        invocation->verifies_diagnostics = is_on;
    else if (tools_list("extending-flags", name))
        invocation->owner = OWNER_OTHER;
}

// A project's `--mlir-to-acme` or `--verify-rings` looks like one of mlir-opt's flags.
static bool is_own_pass(Arena *arena, const Invocation *invocation, const char *name) {
    return invocation->own_tool && strchr(name, '-') &&
           names_a_pass(arena, codebase_of(invocation->span.source->path), name);
}

// A misspelt flag is no pass either.
static ToolFlagKind kind_of(Arena *arena, const Invocation *invocation, const char *name) {
    if (catalog_find(name) || is_own_pass(arena, invocation, name) || toolchain_pass(name))
        return FLAG_UNKNOWN;
    const ToolFlagKind kind = *name ? tool_flag_kind(name) : FLAG_PLAIN;
    const bool is_slip = !kind && !invocation->own_tool && tool_flag_meant(arena, name) &&
                         !names_a_pass(arena, NULL, name);
    return is_slip ? FLAG_PLAIN : kind;
}

// Gives how many words it took.
static size_t read_flag(Arena *arena, Invocation *invocation, const Word *word, bool has_next,
                        uint32_t outer_start) {
    PassFlag flag = split_flag(word);
    flag.outer_start = outer_start;
    const char *name = str_copy(arena, flag.name.text);
    const ToolFlagKind kind = kind_of(arena, invocation, name);
    const bool takes_next =
        has_next && !strchr(word->value.text.data, '=') && kind == FLAG_WITH_VALUE;
    if (takes_next)
        flag.value = word[1].value;
    if (is_pipeline_flag(&flag) || !kind) {
        add_pass(arena, invocation, flag, kind != FLAG_UNKNOWN);
        return 1 + takes_next;
    }
    read_tool_flag(invocation, name, flag.value.text.data);
    VEC_PUSH(arena, &invocation->others, text_format(arena, "%s=%s", name, flag.value.text.data));
    if (*name && excerpt_is_known(flag.name) && !tool_flag_exists(name))
        VEC_PUSH(arena, &invocation->refused, flag);
    return 1 + takes_next;
}

// A word of unknown value is the input if it looks like one, and else may hold any passes.
static bool may_hold_passes(const char *word, bool has_input) {
    if (!strchr(word, UNKNOWN_MARK) || path_has_extension(word, ".mlir"))
        return (*word & 0x80) && !strchr(word, '.'); // a typographic dash
    return has_input || (!strpbrk(word, "./") &&
                         regex_test("flag|pass|opt|arg|pipeline|lower|\\A\\$-\\z", word));
}

static void read_tool(Arena *arena, Invocation *invocation, const char *word) {
    const char *name = tool_name(arena, word);
    const Toolchain *own = toolchain();
    const bool is_stock =
        text_equal(name, "mlir-opt") || text_equal(name, tool_name(arena, own->name));
    invocation->owner = is_stock ? OWNER_STOCK : OWNER_OTHER;
    invocation->own_tool = is_stock ? NULL : name;
    invocation->release = own->is_listed ? own->release : release_of(word);
    VEC_PUSH(arena, &invocation->others, word);
}

static void read_operand(Arena *arena, Invocation *invocation, PassFlag flag, bool has_input) {
    const char *text = flag.word->value.text.data;
    if (may_hold_passes(text, has_input || invocation->input)) {
        VEC_PUSH(arena, &invocation->passes, flag);
        return;
    }
    VEC_PUSH(arena, &invocation->others, text);
    bool is_sure =
        invocation->input && !invocation->refused.count && !strchr(text, UNKNOWN_MARK) && *text;
    VEC_EACH(pass, &invocation->passes)
        is_sure =
            is_sure && (is_pipeline_flag(pass) || catalog_find(str_copy(arena, pass->name.text)));
    if (is_sure && !invocation->surplus &&
        (!strchr(invocation->input, UNKNOWN_MARK) ||
         path_has_extension(invocation->input, ".mlir")))
        invocation->surplus = flag.word;
    if (!text_equal(text, "-") && *text &&
        (!invocation->input || path_has_extension(text, ".mlir")))
        invocation->input = text, invocation->has_extras = true;
}

Invocation invocation_read(Arena *arena, const Word *tool, const Word *words, size_t count,
                           bool has_input) {
    const Word *first = tool ? tool : words, *last = count ? &words[count - 1] : first;
    Invocation invocation = {.span = first->span, .lead = first->lead};
    invocation.span.end = last->outer_end > first->span.end ? last->outer_end : first->span.end;
    if (tool)
        read_tool(arena, &invocation, tool->value.text.data);
    for (size_t i = 0; i < count; i++) {
        const char *text = words[i].value.text.data;
        has_input |= *text != '-' && path_has_extension(text, ".mlir") &&
                     (!i || !text_equal(words[i - 1].value.text.data, "-o"));
        invocation.has_bare_word |= words[i].is_bare;
        if (words[i].is_bare && strchr(text, '(') && !invocation.unquoted)
            invocation.unquoted = &words[i];
    }
    for (size_t i = 0; i < count;) {
        const Word *word = &words[i];
        const uint32_t outer_start = i ? word[-1].outer_end : tool ? tool->outer_end : word->lead;
        if (word->value.text.data[0] == '-' && word->value.text.data[1]) {
            i += read_flag(arena, &invocation, word, i + 1 < count, outer_start);
            continue;
        }
        read_operand(arena, &invocation,
                     (PassFlag){word, word->value, excerpt_part(word->value, 0, 0), outer_start},
                     has_input);
        i++;
    }
    return invocation;
}

void invocation_note_passes(const Reading *reading, const Invocation *invocation) {
    VEC_EACH(flag, &invocation->passes) {
        reading_note(reading, flag->name.text);
        reading_note(reading, flag->value.text);
    }
}

static void add_flag(Draft *draft, const PassFlag *flag, int release) {
    if (!draft_check_typography(draft, flag->word->value))
        return;
    const char *name = str_copy(draft->arena, flag->name.text);
    Step step = step_new(draft->arena, name, implicit_anchor(name, release));
    step.span = flag->name.span;
    step.extent = flag->word->span;
    step_parse_options(draft->arena, &step, flag->value);
    Node *leaf = draft_step(draft, step, flag->word->span);
    leaf->lead = flag->word->lead;
    leaf->outer_start = flag->outer_start;
    leaf->outer_end = flag->word->outer_end;
}

static void report_clash(Draft *draft, Span span) {
    diagnostic_add(draft->errors, "pipeline-syntax", SEVERITY_ERROR, span,
                   "`--pass-pipeline` cannot stand beside other passes in one command")
        ->help = "put all passes in it, or pipe the output to a second command";
    draft->is_broken = true;
}

static void add_textual(Draft *draft, const Invocation *invocation) {
    VEC_EACH(flag, &invocation->passes) {
        const bool is_text = flag->word->value.text.data[0] == '-';
        if (is_text && is_pipeline_flag(flag))
            draft_pipeline_text(draft, flag->value);
        else if (is_text)
            add_flag(draft, flag, 0);
    }
}

Node *draft_invocation(Draft *draft, const Invocation *invocation, int release) {
    Node *list =
        draft_open(draft, invocation->is_textual ? NULL : &FLAGS_SYNTAX, invocation->span, NULL);
    const PassFlag *first = invocation->passes.items;
    list->lead = invocation->lead;
    list->release = release;
    list->prefix = first && strspn(first->word->value.text.data, "-") == 1 ? "-" : "--";
    if (invocation->clash.source && invocation->owner != OWNER_OTHER)
        report_clash(draft, invocation->clash);
    else if (invocation->is_textual)
        add_textual(draft, invocation);
    else
        VEC_EACH(flag, &invocation->passes)
            add_flag(draft, flag, release);
    draft_close(draft);
    return list;
}

static bool fits_flag(const Node *list, const Step *step) {
    return step->depth <= 1 && *step->name &&
           text_equal(step_anchor(step), implicit_anchor(step->name, list->release));
}

static const char *print_valued(Arena *arena, const Node *list, const char *name,
                                const char *value) {
    if (list->has_no_shell)
        return shell_quoted(arena, text_format(arena, "%s%s=%s", list->prefix, name, value));
    return text_format(arena, "%s%s=%s", list->prefix, name, shell_quoted(arena, value));
}

static const char *print_flag(Arena *arena, const Node *list, const Piece *piece) {
    const Step *step = piece->step;
    if (piece->text)
        return piece->text;
    if (!step->option_count)
        return text_format(arena, "%s%s", list->prefix, step->name);
    return print_valued(arena, list, step->name, step_print_options(arena, step));
}

// Flags cannot say every nesting, and cannot be mixed with `--pass-pipeline`.
static Texts print_flags(Arena *arena, const Node *list, const Pieces *pieces) {
    Texts words = {0};
    Pipeline *pipeline = pipeline_new(arena, (Span){0});
    bool all_fit = true;
    VEC_EACH(piece, pieces) {
        all_fit &= fits_flag(list, piece->step);
        pipeline_append(arena, pipeline, *piece->step);
        VEC_PUSH(arena, &words, print_flag(arena, list, piece));
    }
    if (all_fit)
        return words;
    words.count = 0;
    VEC_PUSH(arena, &words,
             print_valued(arena, list, "pass-pipeline", pipeline_print(arena, pipeline)));
    return words;
}

const Syntax FLAGS_SYNTAX = {LIST_WORDS, " ", .print = print_flags, .fits = fits_flag};
