#include "explain/life.h"

#include "explain/snapshot.h"
#include "pipeline/print.h"

#include <string.h>

enum { STEP_WIDTH = 38, MOST_REASONS = 3 };

StuckOps life_stuck(const Story *story) {
    const Trace *trace = story->trace;
    const StuckOps all = trace_stuck(story->arena, trace, story->lint.target);
    if (!trace->failure.stage && !story->is_cut)
        return all;
    StuckOps blamed = {0};
    VEC_EACH(entry, &all)
        if (trace->completed < story->labels.count && entry->group->kind.place == PLACE_KERNEL &&
            order_finishes(story_step(story, trace->completed)->name, PLACE_KERNEL))
            VEC_PUSH(story->arena, &blamed, *entry);
    return blamed;
}

static void print_row(Page *page, const char *step, Style style, const char *text) {
    page_format(page, STYLE_PLAIN, "  %-*s ", STEP_WIDTH, step);
    page_paragraph(page, style, text, 0);
}

static void print_source(Page *page, Span span) {
    Arena *arena = page->buffer.arena;
    if (!span.source)
        return;
    const uint32_t line = source_position(span.source, span.start).line;
    const char *place = text_format(arena, "%s:%u", span.source->path, line);
    const Str code = str_trim(span_text(source_line(span.source, line)));
    const size_t used = (strlen(place) > STEP_WIDTH ? strlen(place) : STEP_WIDTH) + 6;
    const size_t room = page->width > used + STEP_WIDTH ? page->width - used : STEP_WIDTH;
    const bool is_cut = code.length > room;
    page_format(page, STYLE_MARGIN, "  %-*s ", STEP_WIDTH, place);
    page_add(page, STYLE_PLAIN, style_one_line(arena, is_cut ? (Str){code.data, room} : code));
    page_paragraph(page, STYLE_MARGIN, is_cut ? "..." : "", 0);
}

static void print_origins(Page *page, const Story *story, const Origin *origin) {
    if (origin->from)
        print_origins(page, story, origin->from);
    print_row(page, story_name_position(story, (size_t)origin->step + 1), STYLE_PLAIN,
              text_format(story->arena, "%s `%s`",
                          origin->step == FROM_INPUT ? "has"
                          : origin->from             ? "turns it into"
                                                     : "creates",
                          origin->name));
}

static bool has_origin(const Census *census, const Origin *origin) {
    VEC_EACH(group, &census->groups)
        if (group->origin == origin)
            return true;
    return false;
}

static const char *successors(const Story *story, const Origin *origin, size_t position) {
    Texts names = {0};
    VEC_EACH(group, &story->trace->censuses[position]->groups)
        if (group->origin->from == origin && group->origin->step == (int)position - 1)
            texts_add_once(story->arena, &names, group->kind.name);
    return names.count ? text_format(story->arena, "will turn it into %s",
                                     texts_quoted(story->arena, &names, "and"))
                       : "will remove it";
}

// Why a step that is there for such ops has not removed this one.
static const char *excuse(const Story *story, size_t step, const OpGroup *group) {
    if (!step_reaches(story_step(story, step), &group->kind))
        return "converts such ops, but is nested where it does not see this one";
    if ((int)step <= group->origin->step)
        return "converts such ops, but runs before this one is made";
    return step >= story->trace->completed ? "converts such ops, but comes too late"
                                           : "converts such ops, but leaves this one";
}

static const char *remedy(const Story *story, const OpGroup *group) {
    const StuckOps stuck = trace_stuck(story->arena, story->trace, story->lint.target);
    VEC_EACH(entry, &stuck)
        if (entry->group->origin == group->origin && entry->slot)
            return text_format(story->arena, "no step converts it; `%s` is there for such ops",
                               step_print_nested(story->arena, &entry->slot->step));
    return "no step converts it";
}

static void print_why_left(Page *page, const Story *story, const OpGroup *group) {
    size_t reasons = 0;
    for (size_t step = 0; step < story->labels.count && reasons < MOST_REASONS; step++) {
        if (!pass_removes(story_step(story, step)->name, &group->kind, story->lint.target))
            continue;
        print_row(page, story_name_position(story, step + 1), STYLE_ERROR,
                  excuse(story, step, group));
        reasons++;
    }
    if (!reasons)
        print_row(page, "end", STYLE_ERROR, remedy(story, group));
}

static void print_fate(Page *page, const Story *story, const OpGroup *group, size_t position) {
    const Trace *trace = story->trace;
    while (++position <= trace->completed) {
        if (!has_origin(trace->censuses[position], group->origin)) {
            print_row(page, story_name_position(story, position), STYLE_PLAIN,
                      successors(story, group->origin, position));
            return;
        }
    }
    const StuckOps stuck = life_stuck(story);
    VEC_EACH(entry, &stuck) {
        if (entry->group->origin == group->origin) {
            print_why_left(page, story, entry->group);
            return;
        }
    }
    if (trace->completed < story->labels.count)
        print_row(page, story_name_position(story, trace->completed + 1), STYLE_ERROR,
                  "fails while it is still there");
    else
        print_row(page, "end", STYLE_PLAIN, "it stays");
}

void life_print_op(Page *page, const Story *story, const OpGroup *group, size_t position) {
    page_format(page, STYLE_BOLD, "The life of `%s`%s", group->kind.name,
                group->kind.place == PLACE_KERNEL ? " in a kernel" : "");
    page_paragraph(page, STYLE_PLAIN,
                   group->count > 1
                       ? text_format(story->arena, ", and of %zu more like it", group->count - 1)
                       : "",
                   0);
    print_source(page, group->span);
    print_origins(page, story, group->origin);
    print_fate(page, story, group, position);
}

// Ops lose their line without going away, when they are stripped, merged or serialised.
static const char *vanishing(const Story *story, size_t step) {
    const char *pass = story_step(story, step)->name;
    if (text_equal(pass, "strip-debuginfo"))
        return "takes the locations off, so the trail ends";
    return order_finishes(pass, PLACE_KERNEL) ? "compiles it into the binary"
                                              : "leaves no op of this line";
}

bool life_print_line(Page *page, const Story *story, uint32_t line) {
    const char *const *ops = snapshot_ops_of_line(story, line);
    if (!ops[0] || !*ops[0])
        return false;
    page_format(page, STYLE_BOLD, "The life of line %u", line);
    buffer_add_char(&page->buffer, '\n');
    print_source(page, source_line(story->module->span.source, line));
    for (size_t at = 0; at <= story->trace->completed && ops[at]; at++)
        if (!at || !text_equal(ops[at], ops[at - 1]))
            print_row(page, story_name_position(story, at), STYLE_PLAIN,
                      *ops[at] ? ops[at] : vanishing(story, at - 1));
    if (story->trace->completed < story->labels.count)
        print_row(page, story_name_position(story, story->trace->completed + 1), STYLE_ERROR,
                  "fails");
    return true;
}
