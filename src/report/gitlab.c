// `--format gitlab`: a Code Quality report, which GitLab shows in merge requests.
#include "report/formats.h"
#include "report/identity.h"
#include "report/json_value.h"
#include "report/text.h"

static json_t *location_of(Arena *arena, Span span) {
    const Position first = {1, 1};
    const Position start = span.source ? source_position(span.source, span.start) : first;
    const Position end = span.source ? source_position(span.source, span.end) : first;
    return json_pack("{so s{si si}}", "path",
                     json_of_text(arena, identity_path(arena, span.source)), "lines", "begin",
                     start.line, "end", end.line);
}

void format_gitlab(Page *page, const Report *report) {
    static const char *const SEVERITIES[] = {"info", "minor", "major"};
    Arena *arena = page->buffer.arena;
    const Texts fingerprints = identity_fingerprints(arena, &report->diagnostics);
    json_t *issues = json_array();
    for (size_t i = 0; i < fingerprints.count; i++) {
        const Diagnostic *diagnostic = report->diagnostics.items[i];
        json_array_append_new(
            issues,
            json_pack("{so so s{so} ss ss so}", "check_name", json_of_text(arena, diagnostic->rule),
                      "description", json_of_text(arena, diagnostic->message), "content", "body",
                      json_of_text(arena, text_without_excerpts(arena, diagnostic)), "fingerprint",
                      fingerprints.items[i], "severity", SEVERITIES[diagnostic->severity],
                      "location", location_of(arena, identity_home(diagnostic))));
    }
    json_write(&page->buffer, issues);
}
