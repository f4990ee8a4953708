// What one C++ statement does to the pass managers and to the options of their passes.
#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "readers/code/cpp_walker.h"
#include "readers/codebase/codebase.h"
#include "readers/textual.h"

#include <string.h>

enum { MOST_TOKENS_TO_RUN = 2000 };

typedef struct {
    CppOptions options; // first, since `cpp_step` takes the variable for this
    size_t branches;
} OptionsVariable;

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

// One whose declaration was not seen, such as a member, lives as long as the function.
static Manager *manager_or_new(Walker *walker, const Token *name) {
    Manager *known = manager_named(walker, name);
    const Manager assumed = {.scope = walker->function_scope,
                             .branches = walker->function_branches};
    return known ? known : declare(walker, name, assumed);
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

// A manager that was made elsewhere may nest implicitly, and its outermost op is not known.
static const char *implied_nest(const Manager *manager, const Step *step) {
    const Node *list = manager->list;
    const char *outer = step->depth   ? step_anchor(step)
                        : list->depth ? list->anchors[list->depth - 1].name
                                      : NULL;
    const PassInfo *own = codebase_pass(codebase_of(step->span.source->path), step->name);
    const PassInfo *pass = own ? own : catalog_find(step->name);
    const char *nest = pass && !manager->is_explicit ? pass_nest(pass, RELEASE_LINKED) : NULL;
    const bool holds_no_other = outer && (text_ends_with(outer, ".func") || !strchr(outer, '.'));
    return holds_no_other || text_equal(outer, nest) ? NULL : nest;
}

static void add_step(const Walker *walker, const Manager *manager, Step step, const Nests *nests,
                     Span statement) {
    step.anchors = nests->items;
    step.depth = nests->count;
    const char *nest = implied_nest(manager, &step);
    if (nest)
        step = step_nested(walker->arena, step, step.depth, nest);
    step.is_opaque |= walker->branches > manager->branches;
    draft_step(draft_for(manager, statement), step, statement);
}

static const Token *after_name(const Token *at) {
    while (at->kind == TOKEN_NAME || token_is(at, "::"))
        at++;
    return at;
}

// `createFoo(...)`, `createFoo<Op>(...)` or `std::make_unique<Foo>(...)`
static Step read_pass(const Walker *walker, const Token *parenthesis) {
    const Token *call = after_name(parenthesis + 1), *function = call - 1;
    if (token_is(call, "<") && token_is(after_name(call + 1), ">")) {
        call = after_name(call + 1) + 1;
        function = token_is(function, "make_unique") ? call - 2 : function;
    }
    if (token_is(call, "(") && call->closer + 1 == parenthesis->closer)
        return cpp_step(walker->arena, function, call + 1, call->closer, &walker->options);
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
    const Manager *manager = manager_or_new(walker, name);
    manager->list->prefix = str_copy(walker->arena, span_text(tokens_span(name, name + 1)));
    add_step(walker, manager, read_pass(walker, at), &nests, statement);
    return true;
}

// `auto &kernels = pm.nest<Op>();`
static bool read_nest_variable(Walker *walker, const Token *name, Span statement) {
    if (!token_is(name + 1, "=") || !is_member_access(name + 3) ||
        !token_matches(name + 4, "\\Anest(Any)?\\z"))
        return false;
    const Manager *outer = manager_or_new(walker, name + 2);
    Nests nests = {0};
    read_nests(walker->arena, name + 2, &nests);
    Draft *draft = draft_for(outer, statement);
    for (size_t i = 0; i < nests.count && !draft->is_broken; i++)
        draft_open(draft, i + 1 == nests.count ? &CPP_SYNTAX : NULL, statement, &nests.items[i]);
    declare(walker, name,
            (Manager){draft, draft->open, walker->scope, outer->branches,
                      .is_explicit = outer->is_explicit});
    return true;
}

// A manager that names no op runs on any, so its first `run` says whether that is a module.
static bool runs_on_module(const Token *name) {
    const Token *at = name;
    while (at->kind != TOKEN_END && at - name < MOST_TOKENS_TO_RUN && !token_is(at, "run"))
        at++;
    return !token_is(at, "run") || !token_is(at + 1, "(") ||
           !token_matches(at + 2, "(?i)\\A(getOperation|op|\\w*(func|fn)\\w*)\\z");
}

// `PassManager pm(&context)`, or a parameter, which belongs to the block that follows.
static bool read_declaration(Walker *walker, const Token *type) {
    if (!token_is(type, "PassManager") && !token_is(type, "OpPassManager"))
        return false;
    const Token *name = type + 1 + (token_is(type + 1, "&") || token_is(type + 1, "*"));
    if (name->kind != TOKEN_NAME || (token_is(name + 1, "=") && is_member_access(name + 3)))
        return false;
    const bool is_parameter = token_is(name + 1, ",") || token_is(name + 1, ")");
    bool is_explicit = token_is(type, "PassManager") && name[1].closer && runs_on_module(name);
    for (const Token *at = name + 1; is_explicit && at < name[1].closer; at++)
        is_explicit = !token_is(at, ",") && !token_is(at, "getName");
    declare(walker, name,
            (Manager){.scope = walker->scope + is_parameter,
                      .branches = walker->branches,
                      .is_explicit = is_explicit});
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

// Of an argument such as `createFoo` or `[] { return createFoo(); }`; NULL for none.
static const Token *factory_in(const Token *call) {
    enum { MOST_TOKENS = 200 }; // calls within calls would take quadratic time
    const Token *factory = NULL;
    for (const Token *at = call + 1; at < call->closer && at - call < MOST_TOKENS; at++)
        if (at->kind == TOKEN_NAME && token_matches(at, "\\Acreate[A-Z]"))
            factory = at;
    return factory;
}

// `Nest(pm).addPass(createFoo).addPass(...)`. Where such a helper nests its passes is not known,
// and no statement can stand between two of them.
static bool read_chain(const Walker *walker, const Manager *manager, const Token *call,
                       Span statement) {
    const Token *at = token_after(call);
    if (call->closer != call + 2 || !token_is(at, ".") ||
        !token_matches(at + 1, "\\Aadd\\w*Pass\\z"))
        return false;
    Draft *draft = draft_for(manager, statement);
    draft_open(draft, NULL, statement, NULL);
    for (; token_is(at, ".") && token_is(at + 2, "("); at = token_after(at + 2)) {
        const Token *factory = factory_in(at + 2), *name = factory ? factory : at + 1;
        Step step = cpp_step(walker->arena, name, name, name, &walker->options);
        const char *nest = implied_nest(&(Manager){.list = draft->open}, &step);
        step = step_nested(walker->arena, step, 0, nest);
        step.is_opaque = true;
        draft_step(draft, step, tokens_span(at, at[2].closer));
    }
    return true;
}

// The manager is an argument of a call, as in `buildSparsifier(pm, options)`.
static void read_use(Walker *walker, const Token *name, const Token *call, Span statement) {
    Manager *manager = manager_named(walker, name);
    const bool is_run = call && token_is(call - 1, "runPipeline");
    if (is_run ||
        (is_member_access(name + 1) && (token_is(name + 2, "run") || token_is(name + 2, "clear"))))
        manager->is_gone = true;
    else if (is_member_access(name + 1) && token_is(name + 2, "setNesting"))
        manager->is_explicit = false;
    if (!call || is_run || (is_member_access(name + 1) && !token_matches(name + 2, "\\Anest")) ||
        token_matches(call - 1, "CLOptions\\z") ||
        read_text_call(walker, manager, call, statement) ||
        read_chain(walker, manager, call, statement))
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

void cpp_read_expression(Walker *walker, const Token *first, const Token *end, Span statement) {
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
