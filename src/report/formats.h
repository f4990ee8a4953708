// The output formats. Each has a file of its own, and escapes users' text by its own rules.
#pragma once

#include "report/report.h"
#include "report/style.h"

typedef void Format(Page *page, const Report *report);

Format format_text, format_concise, format_json, format_github, format_gitlab, format_junit,
    format_sarif;

// NULL when there is no format of that name.
Format *format_find(const char *name);
