// The list of passes in a spec: names, options, nests and includes.
#include "readers/built_in.h"
#include "readers/files/paths.h"
#include "readers/spec/spec.h"
#include "readers/textual.h"

#include <ctype.h>
#include <string.h>

enum { MOST_INCLUDE_DEPTH = 32, MOST_INCLUDES = 1000 };

typedef struct {
    Reading *reading;
    Draft *draft;
    const Inclusion *inclusion;
} Context;

static bool is_null(const Yaml *node) {
    return node->style == YAML_PLAIN && node->text &&
           (!*node->text || text_equal(node->text, "~") || text_equal(node->text, "null"));
}

Span yaml_item_span(const Yaml *list, const Yaml *item) {
    Span span = item->span;
    const char *text = span.source->text;
    while (span.end > span.start && isspace((unsigned char)text[span.end - 1]))
        span.end--;
    uint32_t start = span.start;
    while (start && isspace((unsigned char)text[start - 1]))
        start--;
    if (list->style == YAML_BLOCK && start && text[start - 1] == '-')
        span.start = start - 1;
    return span;
}

const char *option_value_from_yaml(Arena *arena, const char *text) {
    Step probe = {0};
    step_parse_options(arena, &probe, (Excerpt){.text = str_of(text_format(arena, "k=%s", text))});
    if (text_equal(probe.options->value, text))
        return text;
    return text_format(arena, strchr(text, '"') ? "{%s}" : "\"%s\"", text);
}

// A list is MLIR's "a,b", and a map its "{a=1 b=2}".
static const char *option_value(Arena *arena, const Yaml *node) {
    if (node->text)
        return is_null(node) ? NULL : option_value_from_yaml(arena, node->text);
    Texts parts = {0};
    for (size_t i = 0; i < node->count; i++) {
        const char *key = yaml_text(yaml_key(node, i));
        const char *value = option_value(arena, yaml_at(node, i));
        VEC_PUSH(arena, &parts,
                 text_format(arena, "%s%s%s", key ? key : "", key && value ? "=" : "",
                             value ? value : ""));
    }
    return node->kind == YAML_LIST ? texts_join(arena, &parts, ",")
                                   : text_format(arena, "{%s}", texts_join(arena, &parts, " "));
}

static void read_options(Draft *draft, Step *step, const Yaml *map) {
    Option *options = NEW_ARRAY(draft->arena, Option, map->count);
    for (size_t i = 0; i < map->count; i++) {
        const Yaml *key = yaml_key(map, i), *value = yaml_at(map, i);
        if (!key->text || !*key->text || strpbrk(key->text, "= \t\n{}"))
            draft_fail(draft, key->span, "this is not the name of an option")->label =
                "expected `name: value`";
        options[i] = (Option){key->text, option_value(draft->arena, value), key->span};
        if (value->span.end > key->span.end)
            options[i].span.end = value->span.end;
    }
    step->options = options;
    step->option_count = map->count;
}

static void read_pass(Draft *draft, const Yaml *name, const Yaml *options, Span span) {
    const Excerpt text = excerpt_of_scalar(draft->arena, name);
    if (!draft_check_typography(draft, text))
        return;
    Step step = {.name = name->text,
                 .span = *name->text && !name->is_alias ? text.span : name->span};
    step.extent = options ? span_of(span.source, name->span.start, span.end) : step.span;
    if (step.extent.start > step.extent.end)
        step.extent = step.span;
    if (options && options->kind == YAML_MAP)
        read_options(draft, &step, options);
    else if (options && !is_null(options))
        step_parse_options(draft->arena, &step, excerpt_of_scalar(draft->arena, options));
    draft_step(draft, step, span);
}

bool inclusion_allows(Draft *draft, const Inclusion *inclusion, const Source *source, Span span) {
    const char *identity = path_identity(draft->arena, source->path);
    const char *cycle = text_format(draft->arena, "`%s`", source->path);
    Included *total = inclusion->total;
    size_t depth = 0;
    for (const Inclusion *outer = inclusion; outer; outer = outer->outer, depth++) {
        cycle = text_format(draft->arena, "`%s` -> %s", outer->source->path, cycle);
        if (text_equal(path_identity(draft->arena, outer->source->path), identity)) {
            draft_fail(draft, span, "the includes form a cycle: %s", cycle);
            return false;
        }
    }
    if (depth > MOST_INCLUDE_DEPTH)
        draft_fail(draft, span, "the includes nest deeper than the limit of 32 levels");
    else if (++total->count > MOST_INCLUDES)
        draft_fail(draft, span, "the pipeline has more than the limit of 1,000 includes");
    else if ((total->bytes += source->length) > READER_MOST_BYTES)
        draft_fail(draft, span, "the includes add up to more than the limit of 8 MiB");
    return !draft->is_broken;
}

// A file beside the spec wins over a built-in pipeline of the same name.
static const Source *find_include(const Context *context, const Yaml *name) {
    Arena *arena = context->draft->arena;
    const char *from = context->inclusion->source->path, *reason = "there is no such file";
    const char *path = path_join(arena, path_folder(arena, from), name->text);
    const Source *source = path_is_file(path)
                               ? NULL
                               : built_in_pipeline(arena, name->text, context->reading->falls_back);
    if (!source && (path_is_file(path) || path_is_loop(path)))
        source = reading_open(context->reading, path, &reason);
    if (source)
        return source;
    const Texts names = built_in_names(arena);
    Diagnostic *error =
        draft_fail(context->draft, name->span, "cannot include `%s`: %s", name->text, reason);
    if (!path_is_file(path))
        error->help =
            text_format(arena, "give a path relative to this spec, or a built-in pipeline: %s",
                        texts_quoted(arena, &names, "or"));
    return NULL;
}

static void read_include(const Context *context, const Yaml *name, Span span) {
    Draft *draft = context->draft;
    if (!name->text || !*name->text) {
        draft_fail(draft, span, "bad value for `include`")->label =
            "expected a path, or the name of a built-in pipeline";
        return;
    }
    const Source *source = draft->is_broken ? NULL : find_include(context, name);
    if (!source || !inclusion_allows(draft, context->inclusion, source, name->span))
        return;
    const Yaml *spec = spec_parse(context->reading, source);
    draft->is_broken |= !spec;
    Node *group = draft_open(draft, NULL, span, NULL);
    group->is_borrowed = true;
    group->is_frozen = !path_is_on_disk(source->path);
    const Anchor root = draft->anchor;
    const char *folder = draft->folder;
    spec_draft(context->reading, draft, spec,
               &(Inclusion){context->inclusion, source, context->inclusion->total});
    draft->anchor = root;
    draft->folder = folder;
    draft_close(draft);
}

static Node *read_list(const Context *context, const Yaml *list, Span span, const Anchor *anchor);

static void read_entry(const Context *context, const Yaml *item, Span span) {
    const Yaml *key = yaml_key(item, 0), *value = yaml_at(item, 0);
    if (item->count != 1 || !key->text) {
        Diagnostic *error =
            draft_fail(context->draft, item->count > 1 ? yaml_key(item, 1)->span : span,
                       "an entry of `passes` has one name");
        error->label = "expected `- name`, `- name: {option: value}` or `- op: [passes]`";
        error->help = item->count > 1
                          ? "indent options below their pass, and start each pass with `-`"
                          : NULL;
    } else if (text_equal(key->text, "include")) {
        read_include(context, value, span);
    } else if (value->kind == YAML_LIST || (is_null(value) && strchr(key->text, '.'))) {
        read_list(context, value, span, &(Anchor){key->text, key->span});
    } else {
        read_pass(context->draft, key, value, span);
    }
}

static void read_item(const Context *context, const Yaml *item, Span span) {
    Draft *draft = context->draft;
    const bool is_text = item->text && strpbrk(item->text, ",(){");
    if (item->is_alias || is_text) {
        Node *group = draft_open(draft, NULL, span, NULL);
        group->is_borrowed = group->is_frozen = item->is_alias;
    }
    if (is_text)
        draft_passes_text(draft, excerpt_of_scalar(draft->arena, item));
    else if (item->text)
        read_pass(draft, item, NULL, span);
    else if (item->kind == YAML_LIST)
        read_list(context, item, span, NULL);
    else
        read_entry(context, item, span);
    if (item->is_alias || is_text)
        draft_close(draft);
}

static Node *read_list(const Context *context, const Yaml *list, Span span, const Anchor *anchor) {
    const Syntax *syntax = list->style == YAML_FLOW ? &YAML_FLOW_SYNTAX : &YAML_BLOCK_SYNTAX;
    Node *node = draft_open(context->draft, syntax, span, anchor);
    node->inside = list->span.end - (list->style == YAML_FLOW);
    node->is_borrowed = node->is_frozen = list->is_alias;
    for (size_t i = 0; i < list->count && context->draft->steps <= PIPELINE_MOST_STEPS; i++)
        read_item(context, yaml_at(list, i), yaml_item_span(list, yaml_at(list, i)));
    draft_close(context->draft);
    return node;
}

void spec_draft(Reading *reading, Draft *draft, const Yaml *spec, const Inclusion *inclusion) {
    const Context context = {reading, draft, inclusion};
    const Yaml *passes = yaml_get(spec, "passes"), *text = yaml_get(spec, "pipeline");
    const char *path = inclusion->source->path;
    draft->folder = path_is_on_disk(path) ? path_folder(draft->arena, path) : NULL;
    if (text && text->text)
        draft_pipeline_text(draft, excerpt_of_scalar(draft->arena, text));
    else if (text)
        draft_fail(draft, text->span, "bad value for `pipeline`")->label =
            "expected a string such as \"builtin.module(cse)\"; a list belongs under `passes`";
    else if (passes && (passes->kind == YAML_LIST || is_null(passes)))
        read_list(&context, passes, passes->span, NULL)->is_permanent = true;
    else if (passes)
        draft_fail(draft, passes->span, "bad value for `passes`")->label =
            "expected a list; a textual pipeline belongs under `pipeline`";
    else if (spec)
        draft_fail(draft, span_of(spec->span.source, spec->span.start, spec->span.start),
                   "the spec has no pipeline")
            ->label = "expected `passes:` or `pipeline:`";
}
