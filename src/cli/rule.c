// `passlint rule`: lists the rules, shows one's manual page, or runs their examples.
#include "cli/commands.h"
#include "cli/examples.h"
#include "lint/passes/own_names.h"
#include "lint/team_rules.h"
#include "project/config.h"
#include "report/text.h"

#include <string.h>

static void list_rules(Page *page) {
    int width = 0;
    VEC_EACH(rule, rules_all())
        width = (int)strlen(rule->id) > width ? (int)strlen(rule->id) : width;
    VEC_EACH(rule, rules_all()) {
        page_format(page, STYLE_BOLD, "%-*s  ", width, rule->id);
        page_format(page, style_of_severity(rule->severity), "%-7s  ",
                    severity_name(rule->severity));
        page_paragraph(page, STYLE_PLAIN, yaml_get_text(rule->yaml, "summary"), (size_t)width + 11);
    }
}

static void show_block(Page *page, const char *prefix, const char *text, size_t indent) {
    if (!text)
        return;
    page_add(page, STYLE_DIM, prefix);
    page_paragraph(page, STYLE_PLAIN, str_copy(page->buffer.arena, str_trim(str_of(text))), indent);
}

static void show_example(Page *page, const char *title, const Yaml *examples) {
    const Yaml *example = yaml_at(examples, 0), *files = yaml_get(example, "files");
    if (!example)
        return;
    page_format(page, STYLE_BOLD, "\n%s\n", title);
    const Texts flags = yaml_texts(page->buffer.arena, yaml_get(example, "flags"));
    show_block(page, "    command: ", yaml_get_text(example, "command"), 4);
    show_block(page,
               "    flags: ", flags.count ? texts_join(page->buffer.arena, &flags, " ") : NULL, 4);
    show_block(page, "    pipeline: ", yaml_get_text(example, "pipeline"), 4);
    show_block(page, "    target: ", yaml_get_text(example, "target"), 4);
    show_block(page, "    ", yaml_get_text(example, "module"), 4);
    for (size_t i = 0; i < yaml_count(files); i++) {
        page_format(page, STYLE_DIM, "    %s:\n", yaml_key(files, i)->text);
        show_block(page, "      ", yaml_text(yaml_at(files, i)), 6);
    }
}

static void show_rule(Page *page, const Rule *rule) {
    const Yaml *examples = yaml_get(rule->yaml, "examples");
    page_format(page, style_of_severity(rule->severity), "%s[%s]", severity_name(rule->severity),
                rule->id);
    show_block(page, ": ", yaml_get_text(rule->yaml, "summary"), 0);
    show_block(page, "\n", yaml_get_text(rule->yaml, "doc"), 0);
    show_example(page, "It fires on:", yaml_get(examples, "fires"));
    show_example(page, "It does not fire on:", yaml_get(examples, "quiet"));
}

static void check_ids(const Texts *ids, Diagnostics *errors) {
    VEC_EACH(id, ids) {
        if (rule_find(*id))
            continue;
        Diagnostic *error = diagnostic_bad_input(errors, (Span){0}, "there is no rule `%s`", *id);
        error->help = "`passlint rule` lists them";
        VEC_EACH(rule, rules_all())
            if (text_distance(*id, rule->id) <= 3 || (strlen(*id) > 3 && strstr(rule->id, *id)))
                error->help = text_format(errors->arena, "did you mean `%s`?", rule->id);
    }
}

static void print_all(Page *page, const Diagnostics *diagnostics) {
    VEC_EACH(diagnostic, diagnostics) {
        buffer_repeat(&page->buffer, '\n', diagnostic != diagnostics->items);
        text_print_diagnostic(page, *diagnostic);
    }
}

static int test_rules(Page *page, const Arguments *arguments) {
    Diagnostics failures = {.arena = page->buffer.arena};
    const Texts *ids = &arguments->request.paths,
                folders = {(const char *[]){arguments->tested_folder}, 1, 1};
    const Rules rules = team_rules_read(arguments->tested_folder, &failures);
    size_t rule_count = 0, example_count = 0;
    VEC_EACH(rule, &rules) {
        if (ids->count && !texts_contain(ids, rule->id))
            continue;
        own_names_doubt(rule, &failures);
        example_count += examples_run(rule, &folders, &failures);
        rule_count++;
    }
    const size_t failed = diagnostics_count(&failures, SEVERITY_ERROR);
    print_all(page, &failures);
    buffer_repeat(&page->buffer, '\n', failures.count > 0);
    page_format(page, failed ? STYLE_ERROR : STYLE_SUCCESS, "%s of %s, %zu failed\n",
                text_counted(failures.arena, example_count, "example", "examples"),
                text_counted(failures.arena, rule_count, "rule", "rules"), failed);
    return failed ? EXIT_FINDINGS : EXIT_CLEAN;
}

int command_rule(Arena *arena, const Arguments *arguments) {
    const Texts *ids = &arguments->request.paths;
    Diagnostics errors = {.arena = arena};
    if (!arguments->tested_folder) // it may name folders of rules
        config_for(".");
    diagnostics_append(&errors, config_errors(), NULL);
    if (!arguments->tested_folder || team_rules_load(arguments->tested_folder, &errors))
        check_ids(ids, &errors);
    FILE *out = errors.count ? stderr : stdout;
    Page page = page_for(arena, out);
    int status = errors.count ? EXIT_TROUBLE : EXIT_CLEAN;
    if (errors.count)
        print_all(&page, &errors);
    else if (arguments->tested_folder)
        status = test_rules(&page, arguments);
    else if (!ids->count)
        list_rules(&page);
    else
        VEC_EACH(id, ids)
            show_rule(&page, rule_find(*id));
    return page_flush(&page, out) ? status : EXIT_TROUBLE;
}
