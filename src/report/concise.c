// `--format concise`: one line for each finding, as compilers print them, for editors and grep.
#include "report/formats.h"
#include "report/snippet.h"

void format_concise(Page *page, const Report *report) {
    Arena *arena = page->buffer.arena;
    VEC_EACH(item, &report->diagnostics) {
        const Diagnostic *diagnostic = *item;
        page_add(page, STYLE_BOLD,
                 diagnostic->span.source ? snippet_place(arena, diagnostic->span) : "passlint");
        buffer_add(&page->buffer, ": ");
        page_add(page, style_of_severity(diagnostic->severity),
                 severity_name(diagnostic->severity));
        const char *rest = text_format(arena, ": %s [%s]", diagnostic->message, diagnostic->rule);
        page_paragraph(page, STYLE_PLAIN, style_one_line(arena, str_of(rest)), 0);
    }
    VEC_EACH(result, &report->results) {
        if (!result->summary)
            continue;
        const char *line =
            text_format(arena, "%s: verified: %s", result->module ? result->module : "passlint",
                        result->summary);
        page_paragraph(page, STYLE_PLAIN, style_one_line(arena, str_of(line)), 0);
    }
}
