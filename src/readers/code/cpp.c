// Pass managers in C++. This is no compiler: it walks statements, keeps count of the branches and
// loops around them, and follows the variables that passes are added to. A call that may or may
// not happen, and any function that is handed the manager, is an opaque step.
#include "readers/code/commands.h"
#include "readers/code/cpp_walker.h"
#include "readers/reader.h"

enum { MOST_NESTING = 200 };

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
    const Token *condition = body;
    const bool has_condition = token_is(condition, "(");
    body = has_condition ? token_after(condition) : body;
    const Token *last = body;
    while (last->kind != TOKEN_END && !token_is(last, ";") && !token_is(last, "{"))
        last++;
    if (has_condition)
        cpp_read_expression(walker, condition + 1, condition->closer,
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
    cpp_read_expression(walker, first, end, tokens_span(first, token_is(end, ";") ? end : end - 1));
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
    Walker walker = {arena, reading->errors, .managers.arena = arena, .options.arena = arena};
    if (has_run_comment(source->text, "//"))
        read_lit(reading, source);
    for (const Token *at = tokens_read(arena, source, LANGUAGE_CPP); at->kind != TOKEN_END;)
        at = read_statement(&walker, at);
    VEC_EACH(draft, &walker.drafts)
        if (node_has_known_pass(arena, (*draft)->root)) // LLVM's own managers have an `addPass` too
            reading_add(reading, *draft, (Found){.owner = OWNER_OTHER});
}
