// `--format sarif`: SARIF 2.1.0, with all that GitHub's code scanning asks for.
//
// Input that could not be read is a notification of the run, since it says nothing about the code.
#include "lint/rule.h"
#include "report/formats.h"
#include "report/identity.h"
#include "report/json_value.h"
#include "report/text.h"

#include <ctype.h>
#include <string.h>

// Brackets would start a link. Braces are placeholders only in messages that have arguments.
static json_t *message_of(Arena *arena, const char *text) {
    Buffer escaped = {.arena = arena};
    for (; *text; text++) {
        buffer_repeat(&escaped, '\\', *text == '[' || *text == ']');
        buffer_add_char(&escaped, *text);
    }
    return json_pack("{so}", "text", json_of_text(arena, buffer_text(&escaped)));
}

static json_t *artifact_of(Arena *arena, const Source *source) {
    Buffer uri = {.arena = arena};
    for (const char *at = identity_path(arena, source); *at; at++)
        buffer_format(&uri, isalnum((unsigned char)*at) || strchr("/-._~", *at) ? "%c" : "%%%02X",
                      (unsigned char)*at);
    return json_pack("{ss ss}", "uri", buffer_text(&uri), "uriBaseId", "%SRCROOT%");
}

static json_t *region_of(Span span) {
    const Position first = {1, 1};
    const Position start = span.source ? source_position(span.source, span.start) : first;
    const Position end = span.source ? source_position(span.source, span.end) : first;
    return json_pack("{si si si si}", "startLine", start.line, "startColumn", start.column,
                     "endLine", end.line, "endColumn", end.column);
}

static json_t *location_of(Arena *arena, Span span, const char *message) {
    return json_pack("{s{so so} so*}", "physicalLocation", "artifactLocation",
                     artifact_of(arena, span.source), "region", region_of(span), "message",
                     message ? message_of(arena, message) : NULL);
}

// The related places lead up to the finding, which is the flow's last step.
static void add_related(Arena *arena, json_t *result, const Diagnostic *diagnostic) {
    json_t *related = json_array(), *steps = json_array();
    VEC_EACH(item, &diagnostic->related) {
        if (!identity_is_file(item->span.source))
            continue;
        json_t *location = location_of(arena, item->span, item->message);
        json_array_append_new(steps, json_pack("{so}", "location", json_deep_copy(location)));
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(steps)));
        json_array_append_new(related, location);
    }
    if (json_array_size(related) && identity_is_file(diagnostic->span.source)) {
        const char *label = diagnostic->label ? diagnostic->label : diagnostic->message;
        json_array_append_new(
            steps, json_pack("{so}", "location", location_of(arena, diagnostic->span, label)));
        json_object_set_new(result, "codeFlows",
                            json_pack("[{s[{sO}]}]", "threadFlows", "locations", steps));
    }
    json_object_set_new(result, "relatedLocations", related);
    json_decref(steps);
}

static json_t *fixes_of(Arena *arena, const Diagnostic *diagnostic) {
    if (!diagnostic->fix.count || !identity_is_file(diagnostic->fix.items->span.source))
        return NULL;
    json_t *replacements = json_array();
    VEC_EACH(edit, &diagnostic->fix)
        json_array_append_new(replacements,
                              json_pack("{so s{so}}", "deletedRegion", region_of(edit->span),
                                        "insertedContent", "text",
                                        json_of_text(arena, edit->replacement)));
    const char *description = diagnostic->fix_description;
    return json_pack("[{so s[{so so}] s{sb}}]", "description",
                     message_of(arena, description ? description : diagnostic->message),
                     "artifactChanges", "artifactLocation",
                     artifact_of(arena, diagnostic->fix.items->span.source), "replacements",
                     replacements, "properties", "safe", !diagnostic->fix_is_unsafe);
}

static json_t *descriptor_of(Arena *arena, const Diagnostic *diagnostic) {
    const Rule *rule = rule_find(diagnostic->rule);
    const char *summary = yaml_get_text(rule ? rule->yaml : NULL, "summary");
    const char *doc = yaml_get_text(rule ? rule->yaml : NULL, "doc");
    summary = summary ? summary : diagnostic->rule;
    doc = doc ? doc : summary;
    return json_pack(
        "{so s{so} s{so} s{so so} s{ss} s{s[s]}}", "id", json_of_text(arena, diagnostic->rule),
        "shortDescription", "text", json_of_text(arena, summary), "fullDescription", "text",
        json_of_text(arena, summary), "help", "text", json_of_text(arena, doc), "markdown",
        json_of_text(arena, doc), "defaultConfiguration", "level",
        severity_name(rule ? rule->severity : diagnostic->severity), "properties", "tags", "mlir");
}

static size_t rule_index(Arena *arena, json_t *rules, const Diagnostic *diagnostic) {
    for (size_t i = 0; i < json_array_size(rules); i++)
        if (text_equal(json_string_value(json_object_get(json_array_get(rules, i), "id")),
                       diagnostic->rule))
            return i;
    json_array_append_new(rules, descriptor_of(arena, diagnostic));
    return json_array_size(rules) - 1;
}

static json_t *notification_of(Arena *arena, const Diagnostic *diagnostic) {
    return json_pack("{ss so s[o]}", "level", severity_name(diagnostic->severity), "message",
                     message_of(arena, text_without_excerpts(arena, diagnostic)), "locations",
                     location_of(arena, identity_home(diagnostic), NULL));
}

static json_t *result_of(Arena *arena, json_t *rules, const Diagnostic *diagnostic,
                         const char *fingerprint) {
    json_t *result =
        json_pack("{so sI s{ss} so*}", "ruleId", json_of_text(arena, diagnostic->rule), "ruleIndex",
                  (json_int_t)rule_index(arena, rules, diagnostic), "partialFingerprints",
                  "passlint/v1", fingerprint, "fixes", fixes_of(arena, diagnostic));
    json_object_update_new(result, notification_of(arena, diagnostic));
    add_related(arena, result, diagnostic);
    return result;
}

void format_sarif(Page *page, const Report *report) {
    Arena *arena = page->buffer.arena;
    const Texts fingerprints = identity_fingerprints(arena, &report->diagnostics);
    json_t *rules = json_array(), *results = json_array(), *troubles = json_array();
    for (size_t i = 0; i < fingerprints.count; i++) {
        const Diagnostic *diagnostic = report->diagnostics.items[i];
        if (text_equal(diagnostic->rule, RULE_BAD_INPUT))
            json_array_append_new(troubles, notification_of(arena, diagnostic));
        else
            json_array_append_new(results,
                                  result_of(arena, rules, diagnostic, fingerprints.items[i]));
    }
    json_t *run = json_pack("{s{s{ss ss so}} s[{sb so}] ss so}", "tool", "driver", "name",
                            "passlint", "semanticVersion", PASSLINT_VERSION, "rules", rules,
                            "invocations", "executionSuccessful", json_array_size(troubles) == 0,
                            "toolExecutionNotifications", troubles, "columnKind",
                            "unicodeCodePoints", "results", results);
    json_write(&page->buffer,
               json_pack("{ss ss s[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                         "version", "2.1.0", "runs", run));
}
