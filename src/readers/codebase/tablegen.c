// Passes, dialects and ops in TableGen. This is no interpreter: it reads each `def` and `class` as
// it is written, with its first parent. What is computed stays unknown.
#include "base/map.h"
#include "readers/codebase/declarations.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *parent;
    Texts strings;       // the arguments of that class which are one string, in their order
    const char *operand; // the first argument, if that is one name
    bool is_pasted;      // one of them is only a part of its argument
    const char *prefix;  // what such an argument puts before a name
    bool is_class;
    Map fields; // from the name in a `let` to its string
    VEC(Row) options;
    bool has_more_options; // than those that its `let options` spells out
} TableGenRecord;

// Past the `>` that closes this `<`.
static const Token *after_arguments(const Token *at) {
    for (size_t depth = 0; at->kind != TOKEN_END && !token_is(at, ";");) {
        depth += token_is(at, "<");
        depth -= token_is(at, ">");
        at = token_after(at);
        if (!depth)
            break;
    }
    return at;
}

// Of an argument that is `"text" # name` or `!strconcat("text", name)`; else NULL.
static const char *prefix_at(Arena *arena, const Token *at) {
    const bool is_call = token_is(at, "!") && token_is(at + 1, "strconcat");
    const Token *text = is_call ? at + 3 : at;
    if (text->kind != TOKEN_STRING || !token_is(text + 1, is_call ? "," : "#") ||
        text[2].kind != TOKEN_NAME || !token_matches(text + 3, "\\A[,>)]\\z"))
        return NULL;
    return declared_string(arena, &text);
}

static void read_arguments(Arena *arena, TableGenRecord *record, const Token *bracket) {
    const Token *end = after_arguments(bracket);
    if (bracket[1].kind == TOKEN_NAME)
        record->operand = str_copy(arena, span_text(bracket[1].span));
    for (const Token *at = bracket + 1; at < end;) {
        if (!record->prefix && !record->is_pasted)
            record->prefix = prefix_at(arena, at);
        record->is_pasted |=
            token_is(at, "strconcat") ||
            (token_is(at, "#") && (at[-1].kind == TOKEN_STRING || at[1].kind == TOKEN_STRING));
        if (at->kind == TOKEN_STRING)
            VEC_PUSH(arena, &record->strings, declared_string(arena, &at));
        else
            at = token_is(at, "<") ? after_arguments(at) : token_after(at);
    }
}

// `Option<"field", "name", "type", "default", "summary">`; a list has no default.
static void read_option(Arena *arena, TableGenRecord *record, const Token *name) {
    TableGenRecord given = {0};
    const bool is_list = token_is(name, "ListOption");
    if ((is_list || token_is(name, "Option")) && token_is(name + 1, "<"))
        read_arguments(arena, &given, name + 1);
    const char *const *strings = given.strings.items;
    if (given.strings.count < 3 || given.operand || !token_is(name + 3, ",") ||
        !token_is(name + 5, ",")) {
        record->has_more_options = true;
        return;
    }
    const bool is_whole = given.strings.count >= (is_list ? 4 : 5);
    const char *value = !is_list && is_whole ? strings[3] + strspn(strings[3], "\\\"") : "";
    value = *value ? str_copy(arena, (Str){value, strcspn(value, "\\")}) : NULL;
    VEC_PUSH(arena, &record->options,
             (Row){ROW_OPTION,
                   {strings[1], strings[2], value, is_whole ? strings[is_list ? 3 : 4] : NULL,
                    is_list ? MARK_LIST : NULL}});
}

static void read_options(Arena *arena, TableGenRecord *record, const Token *at) {
    for (; at->kind != TOKEN_END && !token_is(at, ";"); at++) {
        if (at->kind != TOKEN_NAME)
            continue;
        read_option(arena, record, at);
        at = token_is(at + 1, "<") ? after_arguments(at + 1) - 1 : at;
    }
}

// A field is set with `let`, or declared again, as in `list<Option> options = [...]`.
static void read_body(Arena *arena, TableGenRecord *record, const Token *brace) {
    for (const Token *at = brace + 1; at < brace->closer; at = token_after(at)) {
        if (at[1].kind != TOKEN_NAME || !token_is(at + 2, "="))
            continue;
        const Token *value = at + 3;
        if (token_is(at + 1, "options"))
            read_options(arena, record, value);
        else if (token_is(at + 1, "name") || token_is(at + 1, "cppNamespace") ||
                 token_is(at + 1, "constructor") ||
                 (token_is(at + 1, "summary") && strstr(record->parent, "Pass")))
            map_put(&record->fields, span_text(at[1].span), declared_string(arena, &value));
    }
}

static const char *field(const TableGenRecord *record, const char *name) {
    return map_get(&record->fields, str_of(name));
}

// Without a `constructor`, TableGen names the factory after the record.
static const char *factory_of(Arena *arena, const TableGenRecord *record) {
    const char *call = field(record, "constructor");
    if (!call || !*call)
        return text_format(arena, "create%s", record->name);
    const char *function = str_copy(arena, (Str){call, strcspn(call, "(<")});
    return strrchr(function, ':') ? strrchr(function, ':') + 1 : function;
}

// A class of the project's own may give the pass any anchor and more options.
static void add_pass(Buffer *rows, const TableGenRecord *record, Span span) {
    const bool is_plain = text_equal(record->parent, "Pass");
    const bool has_all_options =
        !record->has_more_options && (is_plain || text_equal(record->parent, "InterfacePass"));
    const Texts *strings = &record->strings;
    const char *name = strings->items[0], *line = rows_line(rows, span);
    rows_add(rows, (Row){ROW_PASS,
                         {name, line, field(record, "summary"),
                          is_plain && strings->count > 1 ? strings->items[1] : NULL,
                          has_all_options ? MARK_ALL_OPTIONS : NULL}});
    VEC_EACH(option, &record->options)
        rows_add(rows, *option);
    rows_add(rows, (Row){ROW_BUILDER, {factory_of(rows->arena, record), line, name}});
}

static void add_record(Buffer *rows, const TableGenRecord *record) {
    const char *marks = text_format(rows->arena, "%s%s", record->is_pasted ? MARK_PASTED : "",
                                    record->is_class ? MARK_CLASS : "");
    rows_add(rows,
             (Row){ROW_RECORD,
                   {record->name, record->parent,
                    record->strings.count ? record->strings.items[0] : NULL, record->operand,
                    record->prefix, marks, field(record, "name"), field(record, "cppNamespace")}});
}

// Gives the token after the record.
static const Token *read_record(Buffer *rows, const Token *keyword, bool has_outer_options) {
    Arena *arena = rows->arena;
    const Token *colon = token_is(keyword + 2, "<") ? after_arguments(keyword + 2) : keyword + 2;
    if (keyword[1].kind != TOKEN_NAME || !token_is(colon, ":") || colon[1].kind != TOKEN_NAME)
        return colon > keyword + 2 ? colon : keyword + 1;
    TableGenRecord *record = NEW(arena, TableGenRecord);
    *record = (TableGenRecord){str_copy(arena, span_text(keyword[1].span)),
                               str_copy(arena, span_text(colon[1].span)),
                               .is_class = token_is(keyword, "class"), .fields.arena = arena,
                               .has_more_options = has_outer_options};
    const Token *at = colon + 2;
    if (token_is(at, "<"))
        read_arguments(arena, record, at);
    while (at->kind != TOKEN_END && !token_is(at, ";") && !token_is(at, "{")) {
        record->has_more_options |= token_is(at, ","); // from a second parent
        at = token_is(at, "<") ? after_arguments(at) : token_after(at);
    }
    if (token_is(at, "{"))
        read_body(arena, record, at);
    rows_add_namespaces(rows, field(record, "cppNamespace"));
    rows_add_namespaces(rows, field(record, "constructor"));
    const bool is_pass =
        text_ends_with(record->parent, "Pass") || strstr(record->parent, "PassBase");
    if (is_pass && !record->is_class && record->strings.count && *record->strings.items[0] &&
        !record->is_pasted && !record->operand)
        add_pass(rows, record, keyword[1].span);
    else
        add_record(rows, record);
    return token_after(at);
}

// `let options = [...] in` is taken to hold for the rest of the file.
void tablegen_read(Buffer *rows, const Source *source) {
    bool has_options = false;
    for (const Token *at = tokens_read(rows->arena, source, LANGUAGE_TABLEGEN);
         at->kind != TOKEN_END;) {
        has_options |= token_is(at, "options") && token_is(at + 1, "=");
        at = token_is(at, "def") || token_is(at, "class") ? read_record(rows, at, has_options)
                                                          : at + 1;
    }
}
