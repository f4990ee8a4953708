#include "readers/code/python_value.h"

#include "base/regex.h"

#include <string.h>

enum { MOST_DEPTH = 100, MOST_SEPARATOR_BYTES = 100, MOST_COPIED_BYTES = 1 << 23 };

static PythonValue *text_value(Python *python, Decoded *text) {
    PythonValue *value = NEW(python->arena, PythonValue);
    VEC_PUSH(python->arena, &value->items, decoded_finish(text));
    return value;
}

static PythonValue *unknown_value(Python *python, const Token *token) {
    Decoded text = decoded_new(python->arena, token->span.source);
    const uint32_t offset = token->span.start - (token->kind == TOKEN_END);
    decoded_put_unknown(&text, token->kind == TOKEN_NAME ? span_text(token->span) : str_of("text"),
                        offset);
    return text_value(python, &text);
}

Excerpt python_joined(Arena *arena, const PythonValue *value, const char *separator, Span span) {
    Decoded text = decoded_new(arena, span.source);
    VEC_EACH(item, &value->items) {
        if (item != value->items.items)
            decoded_put_text(&text, separator, item[-1].span.end);
        decoded_append(&text, *item);
    }
    return text.text.length ? decoded_finish(&text)
                            : excerpt_of(span_of(span.source, span.start, span.start));
}

// Bounds what `a = a + a` can build.
static bool can_copy(Python *python, const PythonValue *value) {
    VEC_EACH(item, &value->items)
        python->copied += sizeof *item + item->text.length;
    return python->copied < MOST_COPIED_BYTES;
}

static const PythonValue *variable_named(Python *python, Str name) {
    const PythonValue *value =
        python->copied < MOST_COPIED_BYTES ? map_get(&python->variables, name) : NULL;
    return value && can_copy(python, value) ? value : NULL;
}

// The fields of an f-string are variables, and those of `format` are its arguments.
static void put_formatted(Python *python, Decoded *text, Excerpt format, bool has_variables) {
    for (size_t at = 0; at < format.text.length; at++) {
        const char byte = format.text.data[at];
        const bool is_doubled = (byte == '{' || byte == '}') && excerpt_at(format, at + 1) == byte;
        if (byte != '{' || is_doubled) {
            at += is_doubled;
            decoded_put(text, byte, excerpt_offset(format, at));
            continue;
        }
        const size_t start = at;
        while (at < format.text.length && format.text.data[at] != '}')
            at++;
        const Str name = excerpt_part(format, start + 1, at).text;
        const PythonValue *value = has_variables ? variable_named(python, name) : NULL;
        if (value && !value->is_list)
            decoded_append(text, value->items.items[0]);
        else
            decoded_put_unknown(text, name.length ? name : str_of("field"),
                                excerpt_offset(format, start));
    }
}

static const PythonValue *read_sum(Python *python, const Token **at);

static const PythonValue *read_strings(Python *python, const Token **at) {
    Decoded text = decoded_new(python->arena, (*at)->span.source);
    for (; (*at)->kind == TOKEN_STRING; ++*at) {
        if (token_matches(*at, "\\A[rR]?[fF]"))
            put_formatted(python, &text, token_string(python->arena, *at), true);
        else
            decoded_append(&text, token_string(python->arena, *at));
    }
    return text_value(python, &text);
}

// A list, a tuple, or one value in parentheses.
static const PythonValue *read_bracketed(Python *python, const Token *opener) {
    PythonValue *list = NEW(python->arena, PythonValue);
    list->is_list = true;
    for (const Token *at = opener + 1; at < opener->closer; at++) {
        const PythonValue *item = read_sum(python, &at);
        if (at == opener->closer && !list->items.count && token_is(opener, "("))
            return item;
        if (item->is_list || (at != opener->closer && !token_is(at, ",")))
            return unknown_value(python, opener);
        VEC_PUSH(python->arena, &list->items, item->items.items[0]);
    }
    return list;
}

static const PythonValue *read_method(Python *python, const PythonValue *value, const Token *name) {
    if (token_is(name, "strip") && !value->is_list && name[1].closer == name + 2)
        return value;
    if (token_is(name, "format") && !value->is_list) {
        Decoded text = decoded_new(python->arena, name->span.source);
        put_formatted(python, &text, value->items.items[0], false);
        return text_value(python, &text);
    }
    const PythonValue *list =
        token_is(name, "join") && !value->is_list ? python_value(python, name + 2) : NULL;
    if (!list || !list->is_list || value->items.items->text.length > MOST_SEPARATOR_BYTES)
        return unknown_value(python, name);
    PythonValue *joined = NEW(python->arena, PythonValue);
    const char *separator = str_copy(python->arena, value->items.items->text);
    VEC_PUSH(python->arena, &joined->items,
             python_joined(python->arena, list, separator, name->span));
    return joined;
}

static const PythonValue *read_term(Python *python, const Token **at) {
    const Token *first = *at;
    const PythonValue *value = NULL;
    if (first->kind == TOKEN_STRING) {
        value = read_strings(python, at);
    } else {
        const bool is_bracketed = token_is(first, "(") || token_is(first, "[");
        value = is_bracketed ? read_bracketed(python, first)
                             : variable_named(python, span_text(first->span));
        *at = token_after(first);
    }
    while ((*at)->closer || (token_is(*at, ".") && (*at)[1].kind == TOKEN_NAME)) {
        const bool is_method = !(*at)->closer && token_is(*at + 2, "(");
        value = value && is_method ? read_method(python, value, *at + 1) : NULL;
        *at = (*at)->closer ? token_after(*at) : token_after(*at + 1 + is_method);
    }
    return value ? value : unknown_value(python, first);
}

static const PythonValue *added(Python *python, const PythonValue *left, const PythonValue *right,
                                const Token *sign) {
    PythonValue *sum = NEW(python->arena, PythonValue);
    if (!can_copy(python, left))
        return unknown_value(python, sign);
    VEC_EACH(item, &left->items)
        VEC_PUSH(python->arena, &sum->items, *item);
    VEC_EACH(item, &right->items)
        VEC_PUSH(python->arena, &sum->items, *item);
    sum->is_list = left->is_list || right->is_list;
    if (!sum->is_list) {
        sum->items.items[0] = python_joined(python->arena, sum, "", sign->span);
        sum->items.count = 1;
    }
    return sum;
}

// `text % values`
static const PythonValue *with_unknown_fields(Python *python, Excerpt format) {
    const Regex *field = regex_get("%(\\(\\w+\\))?[-.\\d]*[a-z]", NULL);
    Decoded text = decoded_new(python->arena, format.span.source);
    RegexMatch match;
    size_t at = 0;
    while (regex_find(field, format.text, at, &match)) {
        const size_t start = (size_t)(match.groups[0].data - format.text.data);
        decoded_append(&text, excerpt_part(format, at, start));
        decoded_put_unknown(&text, str_of("field"), excerpt_offset(format, start));
        at = start + match.groups[0].length;
    }
    decoded_append(&text, excerpt_from(format, at));
    return text_value(python, &text);
}

// Any other operator, such as `*` or `if`, makes the whole unknown.
static const PythonValue *read_sum(Python *python, const Token **at) {
    const Token *first = *at;
    if (python->depth == MOST_DEPTH) {
        *at = token_after(first);
        return unknown_value(python, first);
    }
    python->depth++;
    const PythonValue *value = read_term(python, at);
    if (token_is(*at, "%") && first->kind == TOKEN_STRING && !value->is_list) {
        ++*at;
        read_term(python, at);
        value = with_unknown_fields(python, value->items.items[0]);
    }
    while (token_is(*at, "+")) {
        const Token *sign = (*at)++;
        value = added(python, value, read_term(python, at), sign);
    }
    python->depth--;
    for (; !token_matches(*at, "\\A[,:)\\]}\\n]?\\z"); *at = token_after(*at))
        value = NULL;
    return value ? value : unknown_value(python, first);
}

const PythonValue *python_value(Python *python, const Token *first) {
    return read_sum(python, &first);
}

Excerpt python_text(Python *python, const Token *first) {
    const PythonValue *value = python_value(python, first);
    return (value->is_list ? unknown_value(python, first) : value)->items.items[0];
}

// NULL where the line makes it unknown.
static const PythonValue *assigned_value(Python *python, const Token *name, const PythonValue *old,
                                         bool is_certain) {
    const Token *sign = name + 1;
    if (token_is(sign, ":")) // a type follows
        while (sign->kind != TOKEN_END && sign->kind != TOKEN_LINE_END && !token_is(sign, "="))
            sign = token_after(sign);
    if (token_is(sign, "="))
        return is_certain ? python_value(python, sign + 1) : NULL;
    const bool extends = token_is(sign, ".") && token_matches(sign + 1, "\\A(append|extend)\\z") &&
                         token_is(sign + 2, "(");
    if (!old || (!extends && !token_is(sign, "+=")))
        return NULL;
    if (!is_certain && !old->is_list)
        return NULL;
    return added(python, old,
                 is_certain ? python_value(python, sign + (extends ? 3 : 1))
                            : unknown_value(python, name),
                 sign);
}

void python_assign(Python *python, const Token *first, const Token *end, size_t branches) {
    const bool binds = token_matches(first, "\\A(def|for|if|else|elif)\\z");
    for (const Token *at = first;
         binds && at < end && !(token_is(first, "for") && token_is(at, "in")); at++)
        if (token_is(first, "def") || token_is(first, "for") || token_is(at - 1, ":"))
            map_put(&python->variables, span_text(at->span), NULL);
    if (binds || first->kind != TOKEN_NAME)
        return;
    const PythonValue *old = map_get(&python->variables, span_text(first->span));
    const PythonValue *value =
        assigned_value(python, first, old, old ? branches <= old->branches : !branches);
    PythonValue *stored = value ? arena_copy(python->arena, value, 1, sizeof *value) : NULL;
    if (stored)
        stored->branches = old ? old->branches : branches;
    map_put(&python->variables, span_text(first->span), stored);
}
