// Passes, dialects and ops in TableGen. This is no interpreter: it reads each `def` and `class` as
// it is written, and follows only the chain of first parents. What is computed stays unknown.
#include "readers/codebase/learning.h"
#include "readers/shell/flags.h"

#include <string.h>

enum { MOST_PARENTS = 32 };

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
    return learning_string(arena, &text);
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
            VEC_PUSH(arena, &record->strings, learning_string(arena, &at));
        else
            at = token_is(at, "<") ? after_arguments(at) : token_after(at);
    }
}

static OptionType type_of(const char *cpp_type) {
    const Yaml *types = tools_section("option-types");
    for (OptionType type = 0; type <= OPTION_PIPELINE; type++)
        if (yaml_any_matches(yaml_get(types, option_type_name(type)), cpp_type))
            return type;
    return OPTION_STRING;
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
             (OptionInfo){strings[1], value, type_of(strings[2]), is_list, ~(Releases)0,
                          .summary = is_whole ? strings[is_list ? 3 : 4] : ""});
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
            map_put(&record->fields, span_text(at[1].span), learning_string(arena, &value));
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
static void add_pass(Learning *learning, const TableGenRecord *record, Span span) {
    const bool is_plain = text_equal(record->parent, "Pass");
    const Texts *strings = &record->strings;
    PassInfo *pass =
        learning_add_pass(learning, strings->items[0],
                          is_plain && strings->count > 1 ? strings->items[1] : NULL, span);
    pass->summary = field(record, "summary") ? field(record, "summary") : "";
    pass->options = record->options;
    pass->has_more_options =
        record->has_more_options || (!is_plain && !text_equal(record->parent, "InterfacePass"));
    learning_add_factory(learning->codebase, factory_of(learning->codebase->arena, record),
                         pass->name, span);
}

// Gives the token after the record.
static const Token *read_record(Learning *learning, const Token *keyword, bool has_outer_options) {
    Arena *arena = learning->codebase->arena;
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
    learning_add_namespaces(learning->codebase, field(record, "cppNamespace"));
    learning_add_namespaces(learning->codebase, field(record, "constructor"));
    const bool is_pass =
        text_ends_with(record->parent, "Pass") || strstr(record->parent, "PassBase");
    if (is_pass && !record->is_class && record->strings.count && !record->is_pasted &&
        !record->operand)
        add_pass(learning, record, keyword[1].span);
    else
        VEC_PUSH(arena, &learning->records, record);
    return token_after(at);
}

// `let options = [...] in` is taken to hold for the rest of the file.
void tablegen_read(Learning *learning, Arena *scratch, const Source *source) {
    bool has_options = false;
    for (const Token *at = tokens_read(scratch, source, LANGUAGE_TABLEGEN);
         at->kind != TOKEN_END;) {
        has_options |= token_is(at, "options") && token_is(at + 1, "=");
        at = token_is(at, "def") || token_is(at, "class") ? read_record(learning, at, has_options)
                                                          : at + 1;
    }
}

static bool is_dialect(const TableGenRecord *record) {
    return record && text_ends_with(record->parent, "Dialect") && field(record, "name");
}

// The record of the dialect that an op's chain of classes hands to `Op`, by name; or NULL. Each
// class may put a prefix before the op's name.
static const char *dialect_of_op(Arena *arena, const Map *records, const TableGenRecord *record,
                                 const char **name) {
    const char *dialect = NULL;
    for (size_t i = 0; record && i < MOST_PARENTS && (record->prefix || !record->is_pasted); i++) {
        *name = record->prefix ? text_format(arena, "%s%s", record->prefix, *name) : *name;
        if (record->operand && text_ends_with(record->operand, "Dialect"))
            dialect = record->operand;
        if (text_equal(record->parent, "Op"))
            return dialect;
        record = map_get(records, str_of(record->parent));
    }
    return NULL;
}

// The class of `HW_ModuleOp` is `ModuleOp`, in the dialect's namespace.
static void add_op(Codebase *codebase, const Map *records, const TableGenRecord *record) {
    Arena *arena = codebase->arena;
    if (!record->strings.count || record->is_pasted)
        return;
    const char *name = record->strings.items[0];
    const char *dialect_name = dialect_of_op(arena, records, record, &name);
    const TableGenRecord *dialect = dialect_name ? map_get(records, str_of(dialect_name)) : NULL;
    const char *prefix = is_dialect(dialect)                             ? field(dialect, "name")
                         : text_equal(dialect_name, "Transform_Dialect") ? "transform"
                                                                         : NULL;
    if (!prefix)
        return;
    const char *op = text_format(arena, "%s.%s", prefix, name);
    const char *class_name =
        strchr(record->name, '_') ? strchr(record->name, '_') + 1 : record->name;
    const char *space =
        dialect && field(dialect, "cppNamespace") ? field(dialect, "cppNamespace") : prefix;
    space = strrchr(space, ':') ? strrchr(space, ':') + 1 : space;
    map_put(&codebase->ops, str_of(op), codebase);
    learning_add_name(&codebase->op_classes, class_name, op);
    learning_add_name(&codebase->op_classes, text_format(arena, "%s::%s", space, class_name), op);
}

void tablegen_finish(Learning *learning) {
    Codebase *codebase = learning->codebase;
    Map records = {.arena = codebase->arena};
    VEC_EACH(record, &learning->records)
        map_put(&records, str_of((*record)->name), *record);
    VEC_EACH(record, &learning->records) {
        if (is_dialect(*record))
            map_put(&codebase->dialects, str_of(field(*record, "name")), codebase);
        else if (!(*record)->is_class)
            add_op(codebase, &records, *record);
    }
}
