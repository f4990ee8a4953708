#include "readers/shell/lit_features.h"

#include "base/regex.h"
#include "readers/shell/flags.h"

#include <string.h>

enum { MOST_DEPTH = 100 };

typedef struct {
    Arena *arena;
    const char *at;
    size_t depth;
} Parser;

static bool accept(Parser *parser, const char *token) {
    parser->at += strspn(parser->at, " \t\r\\");
    const bool is_there = text_starts_with(parser->at, token);
    parser->at += is_there ? strlen(token) : 0;
    return is_there;
}

// "target={{x86.*}}" is a pattern over the features.
static bool has_feature(Arena *arena, const char *name) {
    if (!strstr(name, "{{"))
        return text_equal(name, "*") || tools_list("lit-features", name);
    Buffer pattern = {.arena = arena};
    buffer_add(&pattern, "\\A\\Q");
    for (; *name; name++) {
        if (text_starts_with(name, "{{") || text_starts_with(name, "}}"))
            buffer_add(&pattern, *name++ == '{' ? "\\E(?:" : ")\\Q");
        else
            buffer_add_char(&pattern, *name);
    }
    buffer_add(&pattern, "\\E\\z");
    const Yaml *features = tools_section("lit-features");
    for (size_t i = 0; i < yaml_count(features); i++)
        if (regex_test(buffer_text(&pattern), yaml_at(features, i)->text))
            return true;
    return false;
}

static bool parse_any(Parser *parser);

static bool parse_term(Parser *parser) {
    bool is_negated = false;
    while (accept(parser, "!"))
        is_negated = !is_negated;
    if (parser->depth < MOST_DEPTH && accept(parser, "(")) {
        parser->depth++;
        const bool holds = parse_any(parser);
        parser->depth--;
        accept(parser, ")");
        return holds != is_negated;
    }
    RegexMatch name;
    if (!regex_find(regex_get("\\A(\\{\\{.*?\\}\\}|[^\\s()&|,!])++", NULL), str_of(parser->at), 0,
                    &name))
        return false;
    parser->at += name.groups[0].length;
    return has_feature(parser->arena, str_copy(parser->arena, name.groups[0])) != is_negated;
}

static bool parse_all(Parser *parser) {
    bool holds = parse_term(parser);
    while (accept(parser, "&&"))
        holds &= parse_term(parser);
    return holds;
}

static bool parse_any(Parser *parser) {
    bool holds = parse_all(parser);
    while (accept(parser, "||"))
        holds |= parse_all(parser);
    return holds;
}

bool lit_condition_holds(Arena *arena, Str expression, bool needs_all) {
    Parser parser = {arena, str_copy(arena, expression), 0};
    bool holds = parse_any(&parser);
    while (accept(&parser, ","))
        holds = needs_all ? parse_any(&parser) && holds : parse_any(&parser) || holds;
    return holds;
}
