// Pass managers in C++. This is no compiler: it walks statements, keeps count of the branches and
// loops around them, and follows the variables that passes are added to. A call that may or may
// not happen, and any function that is handed the manager, is an opaque step.
#include "readers/cpp.h"

#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "readers/reader.h"
#include "readers/textual.h"

#include <string.h>

enum { MOST_NESTING = 200 };

typedef struct {
    Draft *draft;
    Node *list;
    size_t scope;
    size_t branches;
    bool is_on_module; // else its op is not known, and each pass is taken to be in the right place
    bool is_gone;
} Manager;

typedef struct {
    CppOptions options; // first, since `cpp_step` takes the variable for this
    size_t branches;
} OptionsVariable;

typedef struct {
    Arena *arena;
    Diagnostics *errors;
    Map managers;
    Map options;
    VEC(Manager *) live;
    VEC(Draft *) drafts;
    size_t scope;
    size_t branches;
    size_t function_scope;
    size_t function_branches;
    size_t nesting;
} Walker;

static bool is_member_access(const Token *token) {
    return token_is(token, ".") || token_is(token, "->");
}

static Manager *manager_named(const Walker *walker, const Token *name) {
    const bool is_plain = name->kind == TOKEN_NAME && !is_member_access(name - 1);
    Manager *manager = is_plain ? map_get(&walker->managers, span_text(name->span)) : NULL;
    return manager && !manager->is_gone ? manager : NULL;
}

static Manager *declare(Walker *walker, const Token *name, Manager manager) {
    if (!manager.draft) {
        manager.draft = NEW(walker->arena, Draft);
        *manager.draft = draft_new(walker->arena, walker->errors, &CPP_SYNTAX, name->span);
        manager.list = manager.draft->root;
        VEC_PUSH(walker->arena, &walker->drafts, manager.draft);
    }
    manager.list->prefix =
        text_format(walker->arena, "%s.", str_copy(walker->arena, span_text(name->span)));
    VEC_PUSH(walker->arena, &walker->live, arena_copy(walker->arena, &manager, 1, sizeof manager));
    map_put(&walker->managers, span_text(name->span), VEC_LAST(&walker->live));
    return VEC_LAST(&walker->live);
}

// Makes the manager's list the open one, and stretches it over a new statement. A nest whose
// statements lie among those of its parent cannot be removed as one piece.
static Draft *draft_for(const Manager *manager, Span statement) {
    for (Node *list = manager->list; list; list = list->parent) {
        list->is_permanent |= list->parent && VEC_LAST(&list->parent->children) != list;
        if (!list->is_permanent || !list->parent)
            list->span.end = statement.end;
    }
    manager->draft->open = manager->list;
    return manager->draft;
}

typedef struct {
    Anchor items[PIPELINE_MOST_DEPTH];
    size_t count;
} Nests;

// Reads `<Class>` or `("op.name")`, and gives the token after it.
static const Token *read_anchor(Arena *arena, const Token *at, Nests *nests) {
    Anchor anchor = {"any", at[-1].span};
    if (token_is(at, "<")) {
        const Token *first = ++at;
        while (at->kind == TOKEN_NAME || token_is(at, "::"))
            at++;
        anchor =
            (Anchor){cpp_anchor(arena, tokens_span(first, at - 1)), tokens_span(first, at - 1)};
        at += token_is(at, ">");
    } else if (at[1].kind == TOKEN_STRING) {
        anchor = (Anchor){str_copy(arena, token_string(arena, at + 1).text), at[1].span};
    } else if (at->closer != at + 1) {
        anchor.name = "$op";
    }
    if (nests->count < PIPELINE_MOST_DEPTH)
        nests->items[nests->count++] = anchor;
    return at;
}

// From the manager's name past any `.nest<Op>()`.
static const Token *read_nests(Arena *arena, const Token *name, Nests *nests) {
    const Token *at = name + 1;
    while (is_member_access(at) && (token_is(at + 1, "nest") || token_is(at + 1, "nestAny")))
        at = token_after(read_anchor(arena, at + 2, nests));
    return at;
}

static void add_step(const Walker *walker, const Manager *manager, Step step, const Nests *nests,
                     Span statement) {
    const PassInfo *pass = catalog_find(step.name);
    step.anchors = nests->items;
    step.depth = nests->count;
    if (pass && !manager->is_on_module && !manager->list->depth && !step.depth)
        step = step_nested(walker->arena, step, 0, pass_nest(pass, RELEASE_LINKED));
    step.is_opaque |= walker->branches > manager->branches;
    draft_step(draft_for(manager, statement), step, statement);
}

static Step read_pass(const Walker *walker, const Token *parenthesis) {
    const Token *call = parenthesis + 1;
    while (call->kind == TOKEN_NAME || token_is(call, "::"))
        call++;
    if (token_is(call, "(") && call->closer + 1 == parenthesis->closer)
        return cpp_step(walker->arena, call - 1, call + 1, call->closer, &walker->options);
    const Span span = tokens_span(parenthesis + 1, parenthesis->closer - 1);
    return (Step){str_copy(walker->arena, span_text(span)), .span = span, .extent = span,
                  .is_opaque = true};
}

// `pm.addPass(...)`, `pm.nest<Op>().addNestedPass<Op>(...)`
static bool read_addition(Walker *walker, const Token *name, Span statement) {
    Nests nests = {0};
    const Token *at = read_nests(walker->arena, name, &nests);
    if (!is_member_access(at) ||
        !(token_is(at + 1, "addPass") || token_is(at + 1, "addNestedPass")))
        return false;
    at = token_is(at + 1, "addPass") ? at + 2 : read_anchor(walker->arena, at + 2, &nests);
    if (!token_is(at, "("))
        return false;
    const Manager *manager = manager_named(walker, name);
    if (!manager)
        manager = declare(
            walker, name,
            (Manager){.scope = walker->function_scope, .branches = walker->function_branches});
    manager->list->prefix = str_copy(walker->arena, span_text(tokens_span(name, name + 1)));
    add_step(walker, manager, read_pass(walker, at), &nests, statement);
    return true;
}

// `auto &kernels = pm.nest<Op>();`
static bool read_nest_variable(Walker *walker, const Token *name, Span statement) {
    if (!token_is(name + 1, "=") || !is_member_access(name + 3) ||
        !token_matches(name + 4, "\\Anest(Any)?\\z"))
        return false;
    const Manager *outer = manager_named(walker, name + 2);
    if (!outer)
        outer = declare(
            walker, name + 2,
            (Manager){.scope = walker->function_scope, .branches = walker->function_branches});
    Nests nests = {0};
    read_nests(walker->arena, name + 2, &nests);
    Draft *draft = draft_for(outer, statement);
    for (size_t i = 0; i < nests.count && !draft->is_broken; i++)
        draft_open(draft, i + 1 == nests.count ? &CPP_SYNTAX : NULL, statement, &nests.items[i]);
    declare(walker, name,
            (Manager){draft, draft->open, walker->scope, outer->branches, .is_on_module = true});
    return true;
}

// `PassManager pm(&context)`, or a parameter, which belongs to the block that follows.
static bool read_declaration(Walker *walker, const Token *type) {
    if (!token_is(type, "PassManager") && !token_is(type, "OpPassManager"))
        return false;
    const Token *name = type + 1 + (token_is(type + 1, "&") || token_is(type + 1, "*"));
    if (name->kind != TOKEN_NAME || (token_is(name + 1, "=") && is_member_access(name + 3)))
        return false;
    const bool is_parameter = token_is(name + 1, ",") || token_is(name + 1, ")");
    bool is_on_module = token_is(type, "PassManager") && name[1].closer;
    for (const Token *at = name + 1; is_on_module && at < name[1].closer; at++)
        is_on_module = !token_is(at, ",") && !token_is(at, "getName");
    declare(walker, name,
            (Manager){.scope = walker->scope + is_parameter,
                      .branches = walker->branches,
                      .is_on_module = is_on_module});
    return true;
}

static bool read_text_call(const Walker *walker, const Manager *manager, const Token *call,
                           Span statement) {
    Decoded text = decoded_new(walker->arena, statement.source);
    const Token *at = call + 1;
    for (; at->kind == TOKEN_STRING; at++)
        decoded_append(&text, token_string(walker->arena, at));
    if (!token_is(call - 1, "parsePassPipeline") || !token_is(at, ",") ||
        walker->branches > manager->branches)
        return false;
    Draft *draft = draft_for(manager, statement);
    draft_open(draft, NULL, statement, NULL);
    draft_passes_text(draft, decoded_finish(&text));
    return true;
}

// The manager is an argument of a call, as in `buildSparsifier(pm, options)`.
static void read_use(Walker *walker, const Token *name, const Token *call, Span statement) {
    Manager *manager = manager_named(walker, name);
    if (is_member_access(name + 1) && (token_is(name + 2, "run") || token_is(name + 2, "clear")))
        manager->is_gone = true;
    else if (is_member_access(name + 1) && token_is(name + 2, "setNesting"))
        manager->is_on_module = false;
    if (!call || (is_member_access(name + 1) && !token_matches(name + 2, "\\Anest")) ||
        token_matches(call - 1, "CLOptions\\z") || read_text_call(walker, manager, call, statement))
        return;
    Step step = cpp_step(walker->arena, call - 1, name + 2, call->closer, &walker->options);
    step.is_opaque |= name != call + 1 || is_member_access(name + 1);
    add_step(walker, manager, step, &(Nests){0}, statement);
}

// `FooOptions options;` and `options.field = 1;`
static void read_options(Walker *walker, const Token *name, const Token *end) {
    OptionsVariable *variable = map_get(&walker->options, span_text(name->span));
    if (name[-1].kind == TOKEN_NAME && token_matches(name - 1, "Options\\z")) {
        const Token *brace = name + 1 + token_is(name + 1, "=");
        variable = NEW(walker->arena, OptionsVariable);
        *variable = (OptionsVariable){
            {.is_unknown = !token_is(token_is(brace, "{") ? token_after(brace) : name + 1, ";")},
            walker->branches};
        if (token_is(brace, "{"))
            cpp_set_fields(walker->arena, &variable->options, brace);
        map_put(&walker->options, span_text(name->span), variable);
    } else if (variable && token_is(name + 1, ".") && token_is(name + 3, "=") &&
               walker->branches == variable->branches) {
        cpp_set_field(walker->arena, &variable->options, name + 2, name + 4, end);
    } else if (variable) {
        variable->options.is_unknown = true;
    }
}

// The tokens of one statement, or of a condition, up to `end`.
static void read_expression(Walker *walker, const Token *first, const Token *end, Span statement) {
    const Token *call = NULL;
    if (first->kind == TOKEN_NAME && read_addition(walker, first, statement))
        return;
    for (const Token *at = first; at < end; at++) {
        call = token_is(at, "(") && at[-1].kind == TOKEN_NAME ? at : call;
        if (at->kind != TOKEN_NAME || is_member_access(at - 1))
            continue;
        if (read_nest_variable(walker, at, statement))
            return;
        if (read_declaration(walker, at))
            at += 1 + (at[1].kind != TOKEN_NAME);
        else if (manager_named(walker, at))
            read_use(walker, at, call, statement);
        else if (!call || !manager_named(walker, call + 1))
            read_options(walker, at, end);
    }
}

static const Token *read_statement(Walker *walker, const Token *at);

static const Token *read_block(Walker *walker, const Token *brace, bool is_function) {
    const size_t function_scope = walker->function_scope,
                 function_branches = walker->function_branches;
    walker->scope++;
    if (is_function) {
        walker->function_scope = walker->scope;
        walker->function_branches = walker->branches;
    }
    for (const Token *at = brace + 1; at < brace->closer;)
        at = read_statement(walker, at);
    for (; walker->live.count && VEC_LAST(&walker->live)->scope >= walker->scope;
         walker->live.count--)
        VEC_LAST(&walker->live)->is_gone = true;
    walker->scope--;
    walker->function_scope = function_scope;
    walker->function_branches = function_branches;
    return token_after(brace);
}

static const Token *read_branch(Walker *walker, const Token *keyword) {
    const Token *body = keyword + 1 + token_is(keyword + 1, "constexpr");
    const Token *condition = token_is(body, "(") ? body : NULL;
    body = condition ? token_after(condition) : body;
    const Token *last = body;
    while (last->kind != TOKEN_END && !token_is(last, ";") && !token_is(last, "{"))
        last++;
    if (condition)
        read_expression(walker, condition + 1, condition->closer,
                        tokens_span(keyword, last->closer ? last->closer : last));
    walker->branches++;
    body = read_statement(walker, body);
    walker->branches--;
    return body;
}

// A brace opens a block unless it initialises something.
static bool opens_block(const Token *first, const Token *brace) {
    return token_is(brace, "{") &&
           (token_matches(brace - 1, "\\A([):]|const|override|final|noexcept|mutable|try)\\z") ||
            brace[-2].kind == TOKEN_END || token_is(brace - 2, "->") ||
            token_matches(first, "\\A(namespace|class|struct|extern|template)\\z"));
}

static const Token *read_plain(Walker *walker, const Token *first) {
    const bool is_addition = first[1].kind != TOKEN_END && is_member_access(first + 1) &&
                             token_matches(first + 2, "\\A(add|nest)");
    const Token *end = first;
    while (end->kind != TOKEN_END && end->kind != TOKEN_DIRECTIVE && !token_is(end, ";") &&
           !token_is(end, "}") && !opens_block(first, end))
        end = is_addition || token_is(end, "{") ? token_after(end) : end + 1;
    read_expression(walker, first, end, tokens_span(first, token_is(end, ";") ? end : end - 1));
    if (token_is(end, "{"))
        return read_block(walker, end, true);
    return end + (end == first || token_is(end, ";"));
}

static const Token *read_statement(Walker *walker, const Token *at) {
    if (at->kind == TOKEN_END || walker->nesting == MOST_NESTING)
        return token_after(at);
    walker->nesting++;
    if (at->kind == TOKEN_DIRECTIVE) {
        walker->branches += token_matches(at, "\\A#\\s*if");
        walker->branches -= walker->branches && token_matches(at, "\\A#\\s*endif");
        at++;
    } else if (token_is(at, "{")) {
        at = read_block(walker, at, false);
    } else if (at->kind == TOKEN_NAME && token_matches(at, "\\A(if|else|for|while|do|switch)\\z")) {
        at = read_branch(walker, at);
    } else {
        at = read_plain(walker, at);
    }
    walker->nesting--;
    return at;
}

void read_cpp(Reading *reading, const Source *source) {
    Arena *arena = reading->arena;
    if (!strstr(source->text, "addPass") && !strstr(source->text, "addNestedPass") &&
        !strstr(source->text, "parsePassPipeline"))
        return;
    Walker walker = {arena, reading->errors, .managers.arena = arena, .options.arena = arena};
    for (const Token *at = tokens_read(arena, source, LANGUAGE_CPP); at->kind != TOKEN_END;)
        at = read_statement(&walker, at);
    VEC_EACH(draft, &walker.drafts)
        if (node_has_known_pass((*draft)->root)) // LLVM's own managers have an `addPass` too
            reading_add(reading, *draft, (Found){.owner = OWNER_OTHER});
}
