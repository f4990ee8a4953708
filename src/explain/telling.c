#include "explain/telling.h"

#include "explain/chart.h"
#include "explain/life.h"
#include "ir/op.h"
#include "pipeline/print.h"
#include "report/text.h"

Mending telling_mend(const Story *story, const Pair *pair) {
    bool has_fault = story_has_errors(story);
    VEC_EACH(item, &story->report.diagnostics)
        has_fault |= (*item)->fix.count > 0;
    return has_fault ? mending_find(story->arena, &story->settings, pair) : (Mending){0};
}

static const char *outcome_of(const Story *story) {
    Arena *arena = story->arena;
    const Trace *trace = story->trace;
    if (!story->pair.pipeline)
        return "There is no pipeline to follow. Give one with `-p`, or let `passlint fix` build "
               "one.";
    if (!trace)
        return story->pair.module.source ? "The module does not load, so no pass can run."
                                         : "There is no module to run the passes on.";
    if (trace->completed < story->labels.count)
        return text_format(arena, "It stops at %s: %s", story_name_step(story, trace->completed),
                           story_failure(story));
    if (story->is_cut)
        return "It is followed only up to a step that passlint cannot run.";
    const char *symptom = trace_symptom(arena, trace, story->lint.target);
    if (symptom)
        return text_format(arena, "Every pass runs, but %s.", symptom);
    if (story->lint.target == TARGET_NONE)
        return "Every pass runs. The pipeline does not set out to reach LLVM, so any op may stay.";
    return story_has_errors(story)
               ? "Every pass runs and every op is lowered, but that is not enough."
               : "Every pass runs, and every op is lowered.";
}

void telling_print_preface(Page *page, const Diagnostics *findings, size_t pairs) {
    VEC_EACH(item, findings) {
        text_print_diagnostic(page, *item);
        buffer_add_char(&page->buffer, '\n');
    }
    if (pairs > 1)
        page_format(page, STYLE_PLAIN,
                    "Of %zu inputs, this is the first that fails, or else the first. For another, "
                    "name its module and `-p PIPELINE`.\n\n",
                    pairs);
}

void telling_print_outcome(Page *page, const Story *story) {
    Arena *arena = story->arena;
    const Pair *pair = &story->pair;
    page_add(page, STYLE_BOLD, pair->module.source ? pair->module.source->path : "No module");
    if (pair->pipeline)
        page_format(page, STYLE_PLAIN, ", %s, target %s",
                    text_counted(arena, pair->pipeline->steps.count, "step", "steps"),
                    target_name(story->lint.target));
    buffer_add_char(&page->buffer, '\n');
    if (story->trace && !text_equal(pipeline_print(arena, pair->pipeline),
                                    pipeline_print(arena, story->lint.pipeline)))
        page_paragraph(page, STYLE_ERROR,
                       "The pipeline is wrong as it is written. What follows is its run with the "
                       "names, options and nesting mended.",
                       0);
    page_paragraph(page, story_has_errors(story) ? STYLE_ERROR : STYLE_SUCCESS, outcome_of(story),
                   0);
}

static void start_part(Page *page) { buffer_add(&page->buffer, page->buffer.length ? "\n" : ""); }

void telling_print_findings(Page *page, const Story *story) {
    VEC_EACH(item, &story->report.diagnostics) {
        start_part(page);
        text_print_diagnostic(page, *item);
    }
}

static bool is_cited(const Story *story, Span span) {
    VEC_EACH(item, &story->report.diagnostics)
        VEC_EACH(related, &(*item)->related)
            if (story_is_in_module(story, related->span) && related->span.start == span.start)
                return true;
    return false;
}

// The op that the findings speak of, or else the one that has the longest way to go.
static const OpGroup *chief_of(const Story *story, const StuckOps *stuck) {
    const OpGroup *chief = NULL;
    VEC_EACH(entry, stuck) {
        if (text_equal(entry->group->kind.name, OP_CAST))
            continue;
        if (is_cited(story, entry->group->span))
            return entry->group;
        chief = chief ? chief : entry->group;
    }
    return chief;
}

// 0 when the fault has no line.
static uint32_t line_at_fault(const Story *story) {
    Span span = story->trace->failure.span;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--)
        VEC_EACH(item, &story->report.diagnostics)
            if (!span.source && (int)(*item)->severity == severity &&
                story_is_in_module(story, (*item)->span))
                span = (*item)->span;
    return span.source ? source_position(span.source, span.start).line : 0;
}

void telling_print_evidence(Page *page, const Story *story) {
    if (!story->trace)
        return;
    const size_t end = story->trace->completed, length = page->buffer.length;
    const StuckOps stuck = life_stuck(story);
    const OpGroup *chief = chief_of(story, &stuck);
    const uint32_t line = line_at_fault(story);
    start_part(page);
    if (chief)
        life_print_op(page, story, chief, end);
    else if (!line || !life_print_line(page, story, line))
        page->buffer.length = length;
    VEC_EACH(entry, &stuck) {
        if (text_equal(entry->group->kind.name, OP_CAST)) {
            start_part(page);
            life_print_casts(page, story, end,
                             story->trace->failure.stage ? &entry->group->kind.place : NULL);
            return;
        }
    }
}

void telling_print_ending(Page *page, const Story *story, const Mending *mending) {
    const bool has_fix = mending->result.edits.count && !mending->is_partial;
    if (has_fix || story_has_errors(story) || story->report.results.count)
        start_part(page);
    if (has_fix) {
        page_paragraph(page, STYLE_BOLD, "The fix", 0);
        mending_print(page, &story->pair, mending);
    } else if (story_has_errors(story)) {
        page_paragraph(page, STYLE_BOLD, "passlint finds no fix that it can verify.", 0);
    } else if (story->report.results.count) {
        Result result = story->report.results.items[0];
        result.output = NULL;
        text_print_result(page, &result);
    }
}

void telling_print(Page *page, const Story *story, const Mending *mending) {
    telling_print_outcome(page, story);
    if (story->trace) {
        start_part(page);
        chart_print(page, story, SIZE_MAX);
    }
    telling_print_findings(page, story);
    telling_print_evidence(page, story);
    telling_print_ending(page, story, mending);
}
