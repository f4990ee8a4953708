#include "readers/layout.h"

#include "base/buffer.h"
#include "catalog/catalog.h"
#include "readers/codebase/slips.h"

enum { MOST_OPTIONS = 100 };

Draft draft_new(Arena *arena, Diagnostics *errors, const Syntax *syntax, Span span) {
    Node *root = NEW(arena, Node);
    *root = (Node){.span = span, .syntax = syntax, .inside = span.end, .is_permanent = true};
    return (Draft){arena, errors, root, root, .anchor = {"builtin.module", span}};
}

Diagnostic *draft_fail(Draft *draft, Span span, const char *format, ...) {
    Buffer message = {.arena = draft->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    draft->is_broken = true;
    return diagnostic_bad_input(draft->errors, span, "%s", buffer_text(&message));
}

static Node *add_node(Draft *draft, Span span, const Anchor *anchors, size_t count) {
    Node *parent = draft->open, *node = NEW(draft->arena, Node);
    *node = (Node){.parent = parent, .span = span, .lead = span.start, .inside = span.end};
    node->anchors = parent->anchors;
    node->depth = parent->depth;
    VEC_PUSH(draft->arena, &parent->children, node);
    if (parent->depth + count > PIPELINE_MOST_DEPTH) {
        if (!draft->is_broken)
            draft_fail(draft, span, "the pipeline nests deeper than the limit of 32 levels");
    } else if (count) {
        node->depth += count;
        Anchor *all = NEW_ARRAY(draft->arena, Anchor, node->depth);
        for (size_t i = 0; i < node->depth; i++)
            all[i] = i < parent->depth ? parent->anchors[i] : anchors[i - parent->depth];
        node->anchors = all;
    }
    return node;
}

Node *draft_open(Draft *draft, const Syntax *syntax, Span span, const Anchor *anchor) {
    draft->open = add_node(draft, span, anchor, anchor != NULL);
    draft->open->syntax = syntax;
    return draft->open;
}

void draft_close(Draft *draft) { draft->open = draft->open->parent; }

Node *draft_step(Draft *draft, Step step, Span span) {
    if (draft->steps++ == PIPELINE_MOST_STEPS)
        draft_fail(draft, span, "the pipeline has more than the limit of 10,000 passes");
    if (step.option_count > MOST_OPTIONS && !draft->is_broken)
        draft_fail(draft, step.span, "the pass has more than the limit of 100 options");
    Node *leaf = add_node(draft, span, step.anchors, step.depth);
    step.anchors = leaf->anchors;
    step.depth = leaf->depth;
    step.folder = draft->folder;
    leaf->step = arena_copy(draft->arena, &step, 1, sizeof step);
    return leaf;
}

Node *draft_opaque(Draft *draft, const char *name, Span span) {
    const Step step = {.name = name, .span = span, .extent = span, .is_opaque = true};
    return draft_step(draft, step, span);
}

static void collect(Arena *arena, Layout *layout, Pipeline *pipeline, Node *node) {
    node->id = layout->node_count++;
    if (node->step) {
        pipeline_append(arena, pipeline, *node->step);
        VEC_PUSH(arena, &layout->leaves, node);
    }
    VEC_EACH(child, &node->children)
        collect(arena, layout, pipeline, *child);
}

Layout *draft_finish(const Draft *draft) {
    if (draft->is_broken)
        return NULL;
    Pipeline *pipeline = pipeline_new(draft->arena, draft->root->span);
    pipeline->root = draft->anchor;
    Layout *layout = NEW(draft->arena, Layout);
    *layout = (Layout){.pipeline = pipeline, .root = draft->root};
    collect(draft->arena, layout, pipeline, draft->root);
    return layout;
}

bool node_has_known_pass(Arena *arena, const Node *node) {
    VEC_EACH(child, &node->children)
        if (node_has_known_pass(arena, *child))
            return true;
    return node->step &&
           names_a_pass(arena, codebase_of(node->span.source->path), node->step->name);
}

Step step_within(const Node *list, const Step *step) {
    Step inner = *step;
    if (list->depth) {
        inner.anchors += list->depth;
        inner.depth -= list->depth;
    }
    return inner;
}
