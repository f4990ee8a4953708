// The Bazel rule or the Python function that takes a list of flags may add passes of its own, so a
// list promises no lowering.
#include "readers/code/commands.h"

#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"
#include "readers/codebase/slips.h"
#include "readers/files/sieve.h"
#include "readers/shell/flags.h"
#include "readers/shell/script.h"
#include "readers/shell/tool_flags.h"
#include "readers/textual.h"

#include <string.h>

static const char *nest_of(const char *name, int release) {
    const PassInfo *pass = catalog_find(name);
    return pass ? pass_nest(pass, release ? release : RELEASE_LINKED) : NULL;
}

static Texts print_items(Arena *arena, const Node *list, const Pieces *pieces) {
    Texts items = {0};
    VEC_EACH(piece, pieces) {
        const Step *step = piece->step;
        if (step->depth > 1 || !text_equal(step_anchor(step), nest_of(step->name, list->release)))
            return (Texts){0};
        const char *flag = text_format(arena, step->option_count ? "--%s=%s" : "--%s%s", step->name,
                                       step_print_options(arena, step));
        VEC_PUSH(arena, &items, piece->text ? piece->text : string_literal(arena, flag));
    }
    return items;
}

static const Syntax ITEMS_SYNTAX = {LIST_COMMAS, ", ", .print = print_items};

// Some rules hand their flags to a shell.
static Excerpt unquoted(Excerpt value) {
    const char first = excerpt_at(value, 0);
    const bool is_quoted = value.text.length > 1 && (first == '"' || first == '\'') &&
                           excerpt_at(value, value.text.length - 1) == first;
    return is_quoted ? excerpt_part(value, 1, value.text.length - 1) : value;
}

// Each run of passes is a list of its own, so that an edit takes no other flag for a separator.
// Gives whether the flag shows that passes are meant.
static bool add_flag(Draft *draft, const Token *item) {
    Arena *arena = draft->arena;
    const Excerpt flag = token_string(arena, item);
    const char *text = str_copy(arena, flag.text);
    const size_t start = strspn(text, "-"), end = start + strcspn(text + start, "=");
    const Excerpt value = unquoted(excerpt_from(flag, end + 1)),
                  span = excerpt_part(flag, start, end);
    const char *name = str_copy(arena, span.text);
    const bool is_textual = text_equal(name, "pass-pipeline") && value.text.length;
    const bool is_pass = names_a_pass(arena, codebase_of(item->span.source->path), name);
    if (is_textual || !start || (!is_pass && tool_flag_kind(name))) {
        draft->open = draft->root;
        if (is_textual)
            draft_pipeline_text(draft, value);
        return is_textual;
    }
    const int release = draft->root->release;
    if (draft->open == draft->root) {
        Node *run = draft_open(draft, &ITEMS_SYNTAX, item->span, NULL);
        run->release = release;
        run->inside = item->span.start;
        run->is_permanent = true;
    }
    draft->open->span.end = item->span.end;
    Step step = step_new(arena, name, nest_of(name, release));
    step.span = span.span;
    step.extent = item->span;
    step_parse_options(arena, &step, value);
    draft_step(draft, step, item->span);
    return is_pass;
}

static void read_list(Reading *reading, const Token *bracket, const Token *first) {
    Draft draft =
        draft_new(reading->arena, reading->errors, NULL, tokens_span(bracket, bracket->closer));
    draft.root->release = reading->release;
    bool holds_passes = false;
    for (const Token *at = first, *end; at < bracket->closer; at = end + 1) {
        for (end = at; end < bracket->closer && !token_is(end, ",");)
            end = token_after(end);
        if (at->kind == TOKEN_STRING && at + 1 == end && !token_matches(at, "\\A[rR]?[fF].*\\{"))
            holds_passes |= add_flag(&draft, at);
        else
            draft_opaque(&draft, "$flag", tokens_span(at, end - 1));
    }
    if (holds_passes)
        reading_add(reading, &draft, (Found){.pair.target = TARGET_NONE, .owner = OWNER_OTHER});
}

// Each term of `COMMON + ["--cse"]` that is a list.
static void read_sum(Reading *reading, const Token *sign) {
    do {
        const Token *term = sign + 1;
        if (token_is(term, "["))
            read_list(reading, term, term + 1);
        sign = token_after(term);
    } while (token_is(sign, "+"));
}

void read_bazel(Reading *reading, const Source *source) {
    for (const Token *at = tokens_read(reading->arena, source, LANGUAGE_PYTHON);
         at->kind != TOKEN_END; at++)
        if (token_is(at + 1, "=") &&
            token_matches(at, "(?i)(\\A|_)(opt|pass|passes|pipeline)(_|\\z)"))
            read_sum(reading, at + 1);
}

// By its text, or by the name of its variable.
static bool is_tool(Arena *arena, const Token *item) {
    Decoded name = decoded_new(arena, item->span.source);
    if (item->kind == TOKEN_STRING)
        decoded_append(&name, token_string(arena, item));
    else
        decoded_put_unknown(&name, span_text(item->span), item->span.start);
    const char *tool = tool_name(arena, decoded_finish(&name).text.data);
    return *tool != '-' && is_optimizer(tool) && !names_a_pass(arena, NULL, tool);
}

// Its first item ends with the tool, as `self.acme_opt` and `join(bin, "acme-opt")` do.
static void read_argument_list(Reading *reading, const Token *bracket) {
    const Token *comma = bracket + 1;
    while (comma < bracket->closer && !token_is(comma, ","))
        comma = token_after(comma);
    const Token *tool = comma - 1 - token_is(comma - 1, ")");
    if (comma < bracket->closer && token_matches(tool, "(?i)[-_]opt") &&
        is_tool(reading->arena, tool))
        read_list(reading, bracket, comma + 1);
}

// The folder that it runs in is not known, so it is read as an example is.
static void read_command_text(Reading *reading, Python *python, const Token *call) {
    const Excerpt text = python_text(python, call + 1);
    if (sieve_passes(read_markdown, str_copy(reading->arena, text.text)))
        script_read_text(reading, (Script){.kind = SHELL_POSIX, .folder = "", .is_example = true},
                         text);
}

void read_python_commands(Reading *reading, Python *python, const Token *first, const Token *end) {
    for (const Token *at = first; at < end; at++)
        if (token_is(at, "["))
            read_argument_list(reading, at);
        else if (token_is(at, "(") && at[-1].kind == TOKEN_NAME && token_is(at - 2, ".") &&
                 token_matches(at - 3, "\\A(subprocess|os)\\z") &&
                 tools_list("command-functions", str_copy(reading->arena, span_text(at[-1].span))))
            read_command_text(reading, python, at);
}

bool has_run_comment(const char *text, const char *mark) {
    const char *run = strstr(text, "RUN:"), *line = run;
    while (line && line > text && line[-1] != '\n')
        line--;
    return line && text_starts_with(line, mark) &&
           line + strlen(mark) + strspn(line + strlen(mark), " \t") == run;
}
