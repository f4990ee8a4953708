// `PassManager.parse`, `pm.add` and functions that are handed a whole pipeline, in Python. Strings
// are evaluated as far as literals, `+`, `join`, f-strings and plain variables go. What is not
// known stays in the text behind UNKNOWN_MARK, and so becomes an opaque step.
#include "base/regex.h"
#include "pipeline/print.h"
#include "readers/code/commands.h"
#include "readers/code/python_value.h"
#include "readers/reader.h"
#include "readers/shell/flags.h"
#include "readers/textual.h"

#include <string.h>

static Texts print_calls(Arena *arena, const Node *list, const Pieces *pieces) {
    Texts lines = {0};
    VEC_EACH(piece, pieces) {
        const Step step = step_within(list, piece->step);
        VEC_PUSH(arena, &lines,
                 text_format(arena, "%s.add(%s)", list->prefix,
                             string_literal(arena, step_print_nested(arena, &step))));
    }
    return lines;
}

static const Syntax CALLS_SYNTAX = {LIST_LINES, "", .print = print_calls, .hides_names = true};

typedef struct {
    uint32_t column; // of the line that opens it
    bool is_branch;
    bool expects_failure; // of all that is in it
} Block;

typedef struct {
    Draft draft;
    size_t branches;
    bool is_skipped;
    bool has_root; // its text starts with `builtin.module(`
} PythonManager;

typedef struct {
    Python python;
    Diagnostics *errors;
    VEC(Block) blocks;
    size_t branches;
    Map managers;
    Map used_names; // a set
    VEC(PythonManager *) all;
} PythonWalker;

static PythonManager *manager_new(PythonWalker *walker, const Token *name, Span span) {
    Arena *arena = walker->python.arena;
    PythonManager *manager = NEW(arena, PythonManager);
    *manager = (PythonManager){draft_new(arena, walker->errors, NULL, span), walker->branches,
                               .is_skipped = VEC_LAST(&walker->blocks).expects_failure};
    if (manager->is_skipped)
        manager->draft.errors =
            arena_copy(arena, &(Diagnostics){.arena = arena}, 1, sizeof(Diagnostics));
    if (name)
        map_put(&walker->managers, span_text(name->span), manager);
    VEC_PUSH(arena, &walker->all, manager);
    return manager;
}

static const Token *first_argument(const Token *call) {
    return token_is(call + 2, "=") ? call + 3 : call + 1;
}

// Text with a hole in it may not parse, and is then unknown as a whole.
static void add_text(Draft *draft, Excerpt text, Span span, void (*add)(Draft *, Excerpt)) {
    Diagnostics unreported = {.arena = draft->arena};
    if (memchr(text.text.data, UNKNOWN_MARK, text.text.length) &&
        !pipeline_parse(draft->arena, text, &unreported))
        draft_opaque(draft, "$text", span);
    else
        add(draft, text);
}

static bool starts_with_root(const PythonWalker *walker, const Token *at) {
    while (token_is(at, "("))
        at++;
    if (at->kind == TOKEN_STRING)
        return token_matches(at, "\\A\\w*[\"']+[\\s\\\\]*builtin\\.module\\(");
    const PythonValue *value = map_get(&walker->python.variables, span_text(at->span));
    return value && !value->is_list &&
           excerpt_has_at(excerpt_trimmed(value->items.items[0]), 0, "builtin.module(");
}

// `PassManager("builtin.module")` or `PassManager.parse(text)`
static void read_creation(PythonWalker *walker, const Token *type, const Token *variable) {
    const bool parses = token_is(type + 1, ".");
    const Token *call = parses ? type + 3 : type + 1;
    Draft *draft = &manager_new(walker, variable, tokens_span(type, call->closer))->draft;
    if (parses) {
        add_text(draft, python_text(&walker->python, first_argument(call)), draft->root->span,
                 draft_pipeline_text);
        draft_take_any_root(draft);
        VEC_LAST(&walker->all)->has_root = starts_with_root(walker, first_argument(call));
    } else if (first_argument(call)->kind == TOKEN_STRING) {
        const Excerpt name = python_text(&walker->python, first_argument(call));
        if (!str_is(name.text, "builtin.module") && !str_is(name.text, "any"))
            draft_open(draft, NULL, name.span,
                       &(Anchor){str_copy(draft->arena, name.text), name.span});
    }
}

static void add_call(PythonManager *manager, const Token *name, Span statement,
                     const PythonValue *texts, bool is_opaque) {
    Draft *draft = &manager->draft;
    if (!draft->open->syntax) {
        Node *calls = draft_open(draft, &CALLS_SYNTAX, statement, NULL);
        calls->prefix = str_copy(draft->arena, span_text(name->span));
        calls->is_permanent = true;
    }
    draft->root->span.end = statement.end;
    if (is_opaque) {
        draft_opaque(draft, "$call", statement);
        return;
    }
    // The items of a loop's list are one text, and a line after the call would be in the loop.
    draft_open(draft, NULL, statement, NULL)->is_permanent = texts->is_list;
    add_text(draft, python_joined(draft->arena, texts, ",", statement), statement,
             draft_passes_text);
    draft_close(draft);
}

// `for name in passes:` with `pm.add(name)` as all of its body. Gives the list, or NULL.
static const PythonValue *looped_list(PythonWalker *walker, const Token *call) {
    const Token *header = call - 1 - (call[-1].kind == TOKEN_LINE_END);
    if (!token_is(header, ":") || !token_is(call + 5, ")"))
        return NULL;
    while (header[-1].kind != TOKEN_END && header[-1].kind != TOKEN_LINE_END)
        header--;
    const Token *next = call + 6;
    while (next->kind == TOKEN_LINE_END)
        next++;
    const bool is_alone = next->kind == TOKEN_END ||
                          source_position(next->span.source, next->span.start).column <=
                              source_position(next->span.source, header->span.start).column;
    if (!is_alone || !token_is(header, "for") || !token_is(header + 2, "in") ||
        !token_is(header + 1, str_copy(walker->python.arena, span_text(call[4].span))))
        return NULL;
    const PythonValue *list = python_value(&walker->python, header + 3);
    return list->is_list ? list : NULL;
}

static void read_method(PythonWalker *walker, const Token *name, Span statement) {
    PythonManager *manager = map_get(&walker->managers, span_text(name->span));
    if (token_is(name + 2, "run"))
        map_put(&walker->managers, span_text(name->span), NULL);
    if (!token_is(name + 2, "add") ||
        (!manager && !token_matches(name, "(?i)\\Apm\\z|pass_?manager")))
        return;
    manager = manager ? manager : manager_new(walker, name, statement);
    const PythonValue *list = looped_list(walker, name);
    add_call(manager, name, statement,
             list ? list : python_value(&walker->python, first_argument(name + 3)),
             walker->branches > manager->branches + (list != NULL));
}

// Text that does not parse may be a module or a part of a message, unless its taker is about
// passes.
static void read_handed(PythonWalker *walker, const Token *taker, const Token *first) {
    Arena *arena = walker->python.arena;
    const Excerpt text = excerpt_trimmed(python_text(&walker->python, first));
    if (!text.text.length || (!pipeline_parse(arena, text, &(Diagnostics){.arena = arena}) &&
                              !token_matches(taker, "(?i)pipeline|passes")))
        return;
    PythonManager *manager = manager_new(walker, NULL, tokens_span(first, token_after(first) - 1));
    manager->has_root = true;
    add_text(&manager->draft, text, manager->draft.root->span, draft_pipeline_text);
}

// `run_pipeline(module, "builtin.module(cse)")`, or a function that returns such text.
static void read_wrapper(PythonWalker *walker, const Token *name) {
    if (token_is(name, "return") && starts_with_root(walker, name + 1))
        read_handed(walker, name, name + 1);
    if (!token_is(name + 1, "(") || token_is(name - 1, "def") ||
        (token_is(name - 1, ".") && token_is(name - 2, "PassManager")) ||
        tools_list("text-functions", str_copy(walker->python.arena, span_text(name->span))))
        return;
    for (const Token *at = name + 2; at < name[1].closer; at = token_after(at))
        if ((at == name + 2 || token_is(at - 1, ",") || token_is(at - 1, "=")) &&
            !token_is(at + 1, "=") && starts_with_root(walker, at))
            read_handed(walker, name, at);
}

// Whole pipelines that no taker can be followed to: items of a list, values given in a branch, and
// constants for other files. `{{`, `{}` and `%s` mark a template.
static void read_stored(PythonWalker *walker, const Token *name, const Token *end) {
    const Token *value = name + 2;
    if (name->kind != TOKEN_NAME || !token_is(name + 1, "="))
        return;
    const bool is_list = token_is(value, "[") && value->closer;
    if (!is_list && !walker->branches) {
        if (!map_get(&walker->used_names, span_text(name->span)) && value->kind != TOKEN_NAME &&
            starts_with_root(walker, value) &&
            !regex_test("\\{\\{|\\{\\w*\\}|%", python_text(&walker->python, value).text.data))
            read_handed(walker, name + 1, value);
        return;
    }
    for (const Token *at = value + is_list; at < (is_list ? value->closer : end);
         at = token_after(at))
        if ((at == value + is_list || token_is(at - 1, ",")) && at->kind == TOKEN_STRING &&
            starts_with_root(walker, at) && !token_matches(at, "\\A[\"'].*\\{[{}]"))
            read_handed(walker, name + 1, at);
}

static void read_line(PythonWalker *walker, const Token *first, const Token *end) {
    const Span statement = tokens_span(first, end - 1);
    for (const Token *at = first; at < end; at++) {
        const bool is_call = token_is(at + 1, ".") && token_is(at + 3, "(");
        PythonManager *manager =
            at->kind == TOKEN_NAME ? map_get(&walker->managers, span_text(at->span)) : NULL;
        if (at->kind == TOKEN_NAME && !token_is(first, "assert") && !token_is(first, "raise"))
            read_wrapper(walker, at);
        if (token_is(at, "PassManager") &&
            (token_is(at + 1, "(") || (is_call && token_is(at + 2, "parse"))))
            read_creation(walker, at, token_is(first + 1, "=") ? first : NULL);
        else if (at->kind == TOKEN_NAME && is_call && !token_is(at - 1, "."))
            read_method(walker, at, statement);
        else if (manager && token_is(first, "def"))
            map_put(&walker->managers, span_text(at->span), NULL);
        else if (manager && (token_is(at - 1, "(") || token_is(at - 1, ",")) &&
                 !token_is(first, "print"))
            add_call(manager, at, statement, NULL, true); // the callee may add passes
    }
    read_stored(walker, first, end);
    python_assign(&walker->python, first, end, walker->branches);
}

static void note_variable(const Reading *reading, const Python *python, Str name) {
    const PythonValue *value = map_get(&python->variables, name);
    for (size_t i = 0; value && i < value->items.count; i++)
        reading_note(reading, value->items.items[i].text);
}

// A line that neither prints, builds a known text nor runs passes has another use for its
// variables.
static void note_other_uses(const Reading *reading, const PythonWalker *walker, const Token *first,
                            const Token *end) {
    const PythonValue *assigned = map_get(&walker->python.variables, span_text(first->span));
    bool is_other = !token_is(first, "print") && !token_is(first, "def") && !assigned;
    for (size_t i = 0; assigned && i < assigned->items.count; i++)
        is_other |= !excerpt_is_known(assigned->items.items[i]);
    for (const Token *at = first; at < end; at++)
        is_other &= !map_get(&walker->managers, span_text(at->span));
    RegexMatch field;
    for (const Token *at = first + 1; is_other && at < end; at++) {
        const Str text = span_text(at->span);
        note_variable(reading, &walker->python, text);
        for (size_t from = 0; regex_find(regex_get("\\{(\\w+)", NULL), text, from, &field);
             from = (size_t)(field.groups[1].data - text.data))
            note_variable(reading, &walker->python, field.groups[1]);
    }
}

// `with pytest.raises(...)`, or a `try` around one line that runs nothing.
static bool expects_failure(const Token *first, const Token *end) {
    if (token_is(first, "with"))
        for (const Token *at = first; at < end; at++)
            if (token_matches(at, "\\A(raises|assertRaises\\w*)\\z"))
                return true;
    if (!token_is(first, "try"))
        return false;
    while (end->kind == TOKEN_LINE_END)
        end++;
    while (end->kind != TOKEN_END && end->kind != TOKEN_LINE_END && !token_is(end, "run"))
        end++;
    while (end->kind == TOKEN_LINE_END)
        end++;
    return token_is(end, "except");
}

static void enter_line(PythonWalker *walker, const Token *first, const Token *end) {
    const uint32_t column = source_position(first->span.source, first->span.start).column;
    for (; walker->blocks.count && VEC_LAST(&walker->blocks).column >= column;
         walker->blocks.count--)
        walker->branches -= VEC_LAST(&walker->blocks).is_branch;
    const Block block = {column, token_matches(first, "\\A(if|elif|else|for|while|except|case)\\z"),
                         (walker->blocks.count && VEC_LAST(&walker->blocks).expects_failure) ||
                             expects_failure(first, end)};
    VEC_PUSH(walker->python.arena, &walker->blocks, block);
    walker->branches += block.is_branch;
}

void read_python(Reading *reading, const Source *source) {
    Arena *arena = reading->arena;
    Diagnostics unreported = {.arena = arena}; // other libraries have a PassManager too
    const bool is_about_mlir = regex_test("(?i)mlir|builtin\\.module", source->text);
    PythonWalker walker = {{arena, .variables.arena = arena},
                           is_about_mlir ? reading->errors : &unreported,
                           .managers.arena = arena,
                           .used_names.arena = arena};
    const Token *tokens = tokens_read(arena, source, LANGUAGE_PYTHON);
    for (const Token *at = tokens; at->kind != TOKEN_END; at++)
        if (at->kind == TOKEN_NAME && !token_is(at + 1, "=") && !token_is(at - 1, "."))
            map_put(&walker.used_names, span_text(at->span), at);
    if (has_run_comment(source->text, "#"))
        read_lit(reading, source);
    for (const Token *at = tokens, *end; at->kind != TOKEN_END; at = end + 1) {
        for (end = at; end->kind != TOKEN_END && end->kind != TOKEN_LINE_END;)
            end++;
        if (end > at) {
            enter_line(&walker, at, end);
            const size_t managers = walker.all.count;
            if (!VEC_LAST(&walker.blocks).expects_failure)
                read_python_commands(reading, &walker.python, at, end);
            read_line(&walker, at, end);
            if (reading->rest && walker.all.count == managers)
                note_other_uses(reading, &walker, at, end);
        }
    }
    const bool is_upstream = regex_test("^\\s*(from|import)\\s+mlir\\b", source->text);
    VEC_EACH(manager, &walker.all)
        if ((*manager)->is_skipped && is_about_mlir)
            reading_skip(reading,
                         (Skip){SKIP_EXPECTED_FAILURE, (*manager)->draft.root->span, NULL});
        else if (node_has_known_pass(arena, (*manager)->draft.root) ||
                 ((is_upstream || (*manager)->has_root) && (*manager)->draft.steps))
            reading_add(
                reading, &(*manager)->draft,
                (Found){.owner = is_upstream ? OWNER_STOCK : OWNER_OTHER, .is_lenient = true});
}
