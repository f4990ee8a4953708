#include "base/embedded.h"
#include "base/regex.h"
#include "catalog/catalog.h"
#include "pipeline/print.h"
#include "readers/code/cpp.h"
#include "readers/codebase/codebase.h"
#include "readers/shell/flags.h"

#include <string.h>

static const Yaml *spelling_of(const char *pass) {
    return yaml_get(yaml_get(embedded_yaml("rules/passes/registry-cpp.yaml"), "passes"), pass);
}

const char *cpp_anchor(Arena *arena, Span class_name) {
    const char *name = str_copy(arena, span_text(class_name));
    const char *op = codebase_op_of_class(codebase_of(class_name.source->path), name);
    return op ? op : text_format(arena, "%c%s", UNKNOWN_MARK, name);
}

// NULL for anything but one literal.
static const char *literal_value(Arena *arena, const Token *value, const Token *end) {
    if (value + 1 + token_is(value, "-") != end)
        return NULL;
    const char *text =
        str_copy(arena, value->kind == TOKEN_STRING ? token_string(arena, value).text
                                                    : span_text(tokens_span(value, end - 1)));
    if (value->kind == TOKEN_STRING)
        return strpbrk(text, " \t") ? text_format(arena, "{%s}", text) : text;
    return regex_test("\\A(true|false|-?\\d+(\\.\\d+)?)\\z", text) ? text : NULL;
}

void cpp_set_field(Arena *arena, CppOptions *options, const Token *field, const Token *value,
                   const Token *end) {
    const Option option = {str_copy(arena, span_text(field->span)),
                           literal_value(arena, value, end), tokens_span(field, end - 1)};
    options->is_unknown |= !option.value;
    VEC_PUSH(arena, &options->fields, option);
}

static const Token *argument_end(const Token *at, const Token *end) {
    while (at < end && !token_is(at, ","))
        at = token_after(at);
    return at < end ? at : end;
}

void cpp_set_fields(Arena *arena, CppOptions *options, const Token *brace) {
    for (const Token *at = brace + 1; at < brace->closer;
         at = argument_end(at, brace->closer) + 1) {
        if (token_is(at, ".") && token_is(at + 2, "="))
            cpp_set_field(arena, options, at + 1, at + 3, argument_end(at, brace->closer));
        else
            options->is_unknown = true;
    }
}

static const char *option_of_field(const char *pass, const char *field) {
    const Yaml *fields = yaml_get(spelling_of(pass), "fields");
    for (size_t i = 0; i < yaml_count(fields); i++)
        if (text_equal(yaml_at(fields, i)->text, field))
            return yaml_key(fields, i)->text;
    return NULL;
}

static CppOptions read_struct(Arena *arena, const char *pass, const Token *first, const Token *end,
                              const Map *variables) {
    const CppOptions *variable =
        first + 1 == end ? map_get(variables, span_text(first->span)) : NULL;
    const Token *brace = first;
    while (brace->kind == TOKEN_NAME || token_is(brace, "::"))
        brace++;
    CppOptions given = {.is_unknown = true}, options = {0};
    if (variable) {
        given = *variable;
    } else if (brace->closer == end - 1 &&
               (token_is(brace, "{") ||
                (brace + 2 == end && token_matches(brace - 1, "Options\\z")))) {
        given.is_unknown = false;
        cpp_set_fields(arena, &given, brace);
    }
    options.is_unknown = given.is_unknown;
    VEC_EACH(field, &given.fields) {
        VEC_PUSH(arena, &options.fields,
                 (Option){option_of_field(pass, field->key), field->value, field->span});
        options.is_unknown |= !VEC_LAST(&options.fields).key;
    }
    return options;
}

static CppOptions read_positional(Arena *arena, const Yaml *names, const Token *first,
                                  const Token *end) {
    CppOptions options = {0};
    for (const Token *at = first; at < end; at = argument_end(at, end) + 1) {
        const Option option = {yaml_text(yaml_at(names, options.fields.count)),
                               literal_value(arena, at, argument_end(at, end)),
                               tokens_span(at, argument_end(at, end) - 1)};
        options.is_unknown |= !option.key || !option.value;
        VEC_PUSH(arena, &options.fields, option);
    }
    return options;
}

// A library that the project uses may have a factory of the same name, in a namespace of its own.
static const PassInfo *own_pass_of(const Token *function, const char *name) {
    const Codebase *codebase = codebase_of(function->span.source->path);
    const Token *space = function - 2;
    if (!token_is(function - 1, "::") || space->kind != TOKEN_NAME)
        return codebase_factory(codebase, name);
    const bool is_others = token_is(space, "mlir")
                               ? catalog_find_factory(name) != NULL
                               : !map_get(&codebase->namespaces, span_text(space->span));
    return is_others ? NULL : codebase_factory(codebase, name);
}

Step cpp_step(Arena *arena, const Token *function, const Token *first, const Token *end,
              const Map *variables) {
    const char *name = str_copy(arena, span_text(function->span));
    const PassInfo *own = own_pass_of(function, name);
    const PassInfo *pass = catalog_find_factory(name);
    if (own) // the compiler checks its options; a name that MLIR has too may mean either
        return (Step){pass ? name : own->name, .span = function->span,
                      .extent = tokens_span(function, end), .is_opaque = pass != NULL};
    Step step = {pass ? pass->name : name, .span = function->span,
                 .extent = tokens_span(function, end), .is_opaque = !pass};
    step.has_old_factory = pass && yaml_any_matches(yaml_get(pass->entry, "older-factories"), name);
    if (!pass || first >= end)
        return step;
    const Yaml *names = yaml_get(tools_section("factory-arguments"), name);
    const CppOptions options = names ? read_positional(arena, names, first, end)
                                     : read_struct(arena, pass->name, first, end, variables);
    step.is_opaque = options.is_unknown;
    step.options = options.is_unknown ? NULL : options.fields.items;
    step.option_count = options.is_unknown ? 0 : options.fields.count;
    return step;
}

// NULL for a list or an enumeration, whose C++ spelling is not known.
static const char *print_literal(Arena *arena, const Step *step, const char *key) {
    const OptionInfo *option = pass_option(catalog_find(step->name), key);
    const char *value = step_option_value(arena, step, key);
    if (!option || option->is_list || option->type == OPTION_ENUM ||
        option->type == OPTION_PIPELINE)
        return NULL;
    if (option->type == OPTION_BOOL)
        return catalog_option_is_on(arena, step, key) ? "true" : "false";
    if (option->type == OPTION_STRING)
        return string_literal(arena, value);
    return regex_test("\\A-?\\d+(\\.\\d+)?\\z", value) ? value : NULL;
}

// C++ wants the fields in the order in which they are declared.
static const char *print_factory(Arena *arena, const Step *step) {
    const Yaml *spelling = spelling_of(step->name), *fields = yaml_get(spelling, "fields");
    const char *factory = yaml_get_text(spelling, "factory");
    if (!factory || !step->option_count)
        return factory ? text_format(arena, "%s()", factory) : NULL;
    Texts set = {0};
    for (size_t i = 0; i < yaml_count(fields); i++) {
        const char *key = yaml_key(fields, i)->text;
        const char *value = step_option(step, key) ? print_literal(arena, step, key) : NULL;
        if (value)
            VEC_PUSH(arena, &set, text_format(arena, ".%s = %s", yaml_at(fields, i)->text, value));
    }
    if (set.count != step->option_count || !yaml_get(spelling, "options"))
        return NULL;
    return text_format(arena, "%s(%s{%s})", factory, yaml_get_text(spelling, "options"),
                       texts_join(arena, &set, ", "));
}

static const char *class_of(const char *anchor) {
    return yaml_text(yaml_at(yaml_get(tools_section("op-classes"), anchor), 0));
}

// What no factory can say is said in MLIR's text.
static const char *print_statement(Arena *arena, const Node *list, const Step *step) {
    const char *factory = print_factory(arena, step);
    Buffer call = {.arena = arena};
    buffer_add(&call, list->prefix);
    for (size_t i = 0; i < step->depth && factory; i++) {
        const char *name = class_of(step->anchors[i].name);
        factory = name ? factory : NULL;
        buffer_format(&call, i + 1 < step->depth ? "nest<mlir::%s>()." : "addNestedPass<mlir::%s>",
                      name ? name : "");
    }
    if (factory)
        return text_format(arena, "%s%s(%s);", buffer_text(&call), step->depth ? "" : "addPass",
                           factory);
    const bool is_pointer = text_ends_with(list->prefix, "->");
    return text_format(arena, "(void)mlir::parsePassPipeline(%s, %s%.*s);",
                       string_literal(arena, step_print_nested(arena, step)), is_pointer ? "*" : "",
                       (int)strlen(list->prefix) - 1 - is_pointer, list->prefix);
}

static Texts print_statements(Arena *arena, const Node *list, const Pieces *pieces) {
    Texts lines = {0};
    VEC_EACH(piece, pieces) {
        const Step step = step_within(list, piece->step);
        VEC_PUSH(arena, &lines,
                 text_format(arena, "%s%s",
                             piece->text ? piece->text : print_statement(arena, list, &step),
                             piece->comment));
    }
    return lines;
}

const Syntax CPP_SYNTAX = {LIST_LINES, "", .print = print_statements, .hides_names = true};
