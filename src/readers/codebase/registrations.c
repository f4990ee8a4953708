// Passes, pipelines and dialects that C++ declares by hand. Their options may come from any base
// class, so they are only collected for the project as a whole.
#include "base/map.h"
#include "base/regex.h"
#include "readers/codebase/declarations.h"

#include <string.h>

typedef struct {
    Buffer *rows;
    Arena *scratch;
    const char *class_name; // of the pass whose body is being read
    const char *op_class;
    const char *summary;
    const char *pass;
    Map classes;   // to the name of its pass
    Map constants; // to its string
} Registrar;

static const char *text_of(const Registrar *registrar, const Token *token) {
    return str_copy(registrar->scratch, span_text(token->span));
}

// A literal, or a constant of this file.
static const char *string_at(const Registrar *registrar, const Token *at) {
    while (at->kind == TOKEN_NAME && (token_is(at + 1, "::") || token_is(at + 1, "(")))
        at += 2;
    return at->kind == TOKEN_NAME ? map_get(&registrar->constants, span_text(at->span))
                                  : declared_string(registrar->scratch, &at);
}

// The token after `return` in `name(...) const { return`, or NULL.
static const Token *returned_by(const Token *name) {
    const Token *at = token_after(name + 1);
    while (at->kind == TOKEN_NAME)
        at++;
    return token_is(name + 1, "(") && token_is(at, "{") && token_is(at + 1, "return") ? at + 2
                                                                                      : NULL;
}

static bool ends_head(const Token *at) {
    return at->kind == TOKEN_END || at->closer || token_is(at, ";");
}

// `struct Name : PassWrapper<Name, OperationPass<Op>> {`
static void read_class(Registrar *registrar, const Token *name) {
    const char *op_class = NULL;
    bool is_pass = false;
    const Token *at = name + 1;
    for (; at - name < DECLARATION_MOST_TOKENS && !ends_head(at); at++) {
        is_pass |= memmem(span_text(at->span).data, span_text(at->span).length, "Pass",
                          strlen("Pass")) != NULL;
        const Token *last = at + 2;
        if (!token_is(at, "OperationPass") || !token_is(at + 1, "<"))
            continue;
        while (last->kind == TOKEN_NAME || token_is(last, "::"))
            last++;
        op_class = str_copy(registrar->scratch, span_text(tokens_span(at + 2, last - 1)));
    }
    if (!is_pass || !token_is(at, "{"))
        return;
    registrar->class_name = text_of(registrar, name);
    registrar->op_class = op_class;
    registrar->summary = NULL;
    registrar->pass = NULL;
}

static void add_builder(const Registrar *registrar, const char *function, const char *pass,
                        Span span) {
    rows_add(registrar->rows,
             (Row){ROW_BUILDER, {function, rows_line(registrar->rows, span), pass}});
}

static void read_method(Registrar *registrar, const Token *name, const Token *value) {
    Buffer *rows = registrar->rows;
    const char *text = string_at(registrar, value);
    if (!text || !*text)
        return;
    if (token_is(name, "getDialectNamespace")) {
        rows_add(rows, (Row){ROW_DIALECT, {text}});
    } else if (token_is(name, "getDescription")) {
        registrar->summary = text;
        rows_add(rows, (Row){ROW_SUMMARY, {registrar->pass, text}});
    } else if (token_is(name, "getArgument")) {
        const bool is_member =
            registrar->class_name && !registrar->pass && !token_is(name - 1, "::");
        rows_add(rows,
                 (Row){ROW_PASS,
                       {text, rows_line(rows, value->span), is_member ? registrar->summary : NULL,
                        is_member ? registrar->op_class : NULL}});
        if (is_member) {
            map_put(&registrar->classes, str_of(registrar->class_name), text);
            add_builder(registrar, registrar->class_name, text, value->span);
            registrar->pass = text;
        }
    }
}

// `createFoo() { return std::make_unique<Foo>(); }`
static void read_factory(const Registrar *registrar, const Token *name, const Token *value) {
    value += token_is(value + 1, "::") ? 2 : 0;
    const char *pass = token_is(value, "make_unique")
                           ? map_get(&registrar->classes, span_text(value[2].span))
                           : NULL;
    if (pass)
        add_builder(registrar, text_of(registrar, name), pass, name->span);
}

// `PassPipelineRegistration<Options> name("argument", "summary", builder)`
static void read_registration(const Registrar *registrar, const Token *type) {
    const Token *call = type;
    while (call - type < DECLARATION_MOST_TOKENS && !ends_head(call))
        call++;
    const char *name = call->closer ? string_at(registrar, call + 1) : NULL;
    if (!name || !*name || strchr(name, ' ') || !token_is(call + 2, ","))
        return;
    rows_add(registrar->rows,
             (Row){ROW_PASS,
                   {name, rows_line(registrar->rows, call[1].span), string_at(registrar, call + 3),
                    NULL, token_is(type, "PassRegistration") ? NULL : MARK_PIPELINE}});
    if (call->closer[-1].kind == TOKEN_NAME)
        add_builder(registrar, text_of(registrar, call->closer - 1), name, call[1].span);
}

static void read_constant(Registrar *registrar, const Token *at) {
    RegexMatch match;
    const Token *value = at + 2;
    if (at->kind == TOKEN_NAME && token_is(at + 1, "=") && value->kind == TOKEN_STRING)
        map_put(&registrar->constants, span_text(at->span),
                declared_string(registrar->scratch, &value));
    else if (at->kind == TOKEN_DIRECTIVE &&
             regex_find(regex_get("\\A#\\s*define\\s+(\\w+)\\s+\"([^\"]*)\"\\s*\\z", NULL),
                        span_text(at->span), 0, &match))
        map_put(&registrar->constants, match.groups[1],
                str_copy(registrar->scratch, match.groups[2]));
}

// `Option<int> size{*this, "size", ...}`
static void read_options(Buffer *rows, const char *text) {
    for (const char *at = text; (at = strstr(at, "*this,"));) {
        at += strlen("*this,");
        at += strspn(at, " \t\r\n");
        if (*at == '"')
            rows_add(rows, (Row){ROW_OPTION_NAME,
                                 {str_copy(rows->arena, (Str){at + 1, strcspn(at + 1, "\"\n")})}});
    }
}

// Functions that give a pass, or that take a pass manager first.
static void read_builders(const Registrar *registrar, const Source *source) {
    static const char *const PATTERNS[] = {
        "unique_ptr<[\\w:<>\\s]*Pass\\b[\\w:<>\\s]*>\\s*(?:[\\w:]*::)?(\\w+)\\(",
        "(?:void|Result)\\s+(?:[\\w:]*::)?(\\w+)\\(\\s*[\\w:]*PassManager\\s*&",
    };
    const Str text = span_text(span_whole(source));
    RegexMatch match;
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        for (size_t at = 0; regex_find(regex_get(PATTERNS[i], NULL), text, at, &match);) {
            const Span name = span_around(source, match.groups[1]);
            add_builder(registrar, str_copy(registrar->scratch, match.groups[1]), NULL, name);
            at = name.end;
        }
    }
}

static void read_namespaces(Buffer *rows, const char *text) {
    static const char KEYWORD[] = "namespace ";
    for (const char *at = text; (at = strstr(at, KEYWORD)); at += strlen(KEYWORD))
        if (at - text < (ptrdiff_t)strlen("using ") ||
            !text_starts_with(at - strlen("using "), "using "))
            rows_add_namespaces(rows, at + strlen(KEYWORD));
}

static bool declares_something(const char *text) {
    return strstr(text, "getArgument()") || strstr(text, "PassPipelineRegistration") ||
           strstr(text, "PassRegistration") || strstr(text, "registerPassPipeline") ||
           strstr(text, "getDialectNamespace() {");
}

void registrations_read(Buffer *rows, const Source *source) {
    Arena *scratch = rows->arena;
    Registrar registrar = {rows, scratch, .classes.arena = scratch, .constants.arena = scratch};
    read_options(rows, source->text);
    if (strstr(source->text, "Pass") || strstr(source->text, "GEN_PASS"))
        read_namespaces(rows, source->text);
    if (strstr(source->text, "Pass>") || strstr(source->text, "Pass<") ||
        strstr(source->text, "PassManager"))
        read_builders(&registrar, source);
    if (!declares_something(source->text))
        return;
    for (const Token *at = tokens_read(scratch, source, LANGUAGE_CPP); at->kind != TOKEN_END;
         at++) {
        read_constant(&registrar, at);
        if (at->kind != TOKEN_NAME)
            continue;
        const Token *value = token_is(at + 1, "(") ? returned_by(at) : NULL;
        if (token_is(at, "struct") || token_is(at, "class")) {
            read_class(&registrar, at + 1);
        } else if (token_is(at, "PassPipelineRegistration") || token_is(at, "PassRegistration") ||
                   token_is(at, "registerPassPipeline")) {
            read_registration(&registrar, at);
        } else if (value) {
            read_method(&registrar, at, value);
            read_factory(&registrar, at, value);
        }
    }
}
