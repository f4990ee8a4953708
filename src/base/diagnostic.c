#include "base/diagnostic.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

static const char *const SEVERITY_NAMES[] = {"note", "warning", "error"};

const char *severity_name(Severity severity) { return SEVERITY_NAMES[severity]; }

bool severity_parse(const char *name, Severity *severity) {
    for (size_t i = 0; i < COUNT_OF(SEVERITY_NAMES); i++) {
        if (text_equal(name, SEVERITY_NAMES[i])) {
            *severity = (Severity)i;
            return true;
        }
    }
    return false;
}

PRINTF(3, 0)
static Diagnostic *add(Diagnostics *list, Diagnostic fields, const char *format,
                       va_list arguments) {
    Buffer message = {.arena = list->arena};
    buffer_vformat(&message, format, arguments);
    Diagnostic *diagnostic = NEW(list->arena, Diagnostic);
    *diagnostic = fields;
    diagnostic->message = buffer_text(&message);
    VEC_PUSH(list->arena, list, diagnostic);
    return diagnostic;
}

Diagnostic *diagnostic_add(Diagnostics *list, const char *rule, Severity severity, Span span,
                           const char *format, ...) {
    const Diagnostic fields = {
        .rule = text_copy(list->arena, rule), .severity = severity, .span = span};
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add(list, fields, format, arguments);
    va_end(arguments);
    return diagnostic;
}

Diagnostic *diagnostic_bad_input(Diagnostics *list, Span span, const char *format, ...) {
    const Diagnostic fields = {.rule = RULE_BAD_INPUT, .severity = SEVERITY_ERROR, .span = span};
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = add(list, fields, format, arguments);
    va_end(arguments);
    return diagnostic;
}

static Span copy_span(Arena *arena, Span span, Map *sources) {
    if (!sources || !span.source)
        return span;
    const Source *copy = map_get(sources, KEY_OF(span.source));
    if (!copy) {
        copy = source_new(arena, span.source->path, span_text(span_whole(span.source)));
        map_put(sources, KEY_OF(span.source), copy);
    }
    return (Span){copy, span.start, span.end};
}

static void append_copy(Diagnostics *list, const Diagnostic *from, Map *sources) {
    Arena *arena = list->arena;
    Diagnostic *copy = diagnostic_add(list, from->rule, from->severity,
                                      copy_span(arena, from->span, sources), "%s", from->message);
    copy->label = text_copy(arena, from->label);
    copy->help = text_copy(arena, from->help);
    copy->fix_description = text_copy(arena, from->fix_description);
    copy->fix_is_unsafe = from->fix_is_unsafe;
    VEC_EACH(related, &from->related)
        VEC_PUSH(arena, &copy->related,
                 (Related){copy_span(arena, related->span, sources),
                           text_copy(arena, related->message)});
    VEC_EACH(note, &from->notes)
        VEC_PUSH(arena, &copy->notes, text_copy(arena, *note));
    VEC_EACH(edit, &from->fix)
        VEC_PUSH(
            arena, &copy->fix,
            (TextEdit){copy_span(arena, edit->span, sources), text_copy(arena, edit->replacement)});
}

void diagnostics_append(Diagnostics *list, const Diagnostics *more, Map *sources) {
    VEC_EACH(item, more)
        append_copy(list, *item, sources);
}

static int compare_spans(Span a, Span b) {
    const int by_path = strcmp(a.source ? a.source->path : "", b.source ? b.source->path : "");
    return by_path ? by_path : (a.start > b.start) - (a.start < b.start);
}

static Span last_related(const Diagnostic *diagnostic) {
    return diagnostic->related.count ? VEC_LAST(&diagnostic->related).span : (Span){0};
}

static int compare(const void *left, const void *right) {
    const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
    int order = compare_spans(a->span, b->span);
    order = order ? order : (int)b->severity - (int)a->severity;
    order = order ? order : strcmp(a->rule, b->rule);
    order = order ? order : strcmp(a->message, b->message);
    return order ? order : compare_spans(last_related(a), last_related(b));
}

void diagnostics_sort(Diagnostics *list) {
    if (list->count < 2)
        return;
    qsort((void *)list->items, list->count, sizeof(Diagnostic *), compare);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (compare((const void *)&list->items[i], (const void *)&list->items[kept - 1]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

size_t diagnostics_count(const Diagnostics *list, Severity severity) {
    size_t count = 0;
    VEC_EACH(item, list)
        count += (*item)->severity == severity;
    return count;
}

const Diagnostic *diagnostics_find(const Diagnostics *list, const char *rule) {
    VEC_EACH(item, list)
        if (text_equal((*item)->rule, rule))
            return *item;
    return NULL;
}
