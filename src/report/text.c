#include "report/formats.h"

void format_text(Page *page, const Report *report) {
    VEC_EACH(item, &report->diagnostics)
        page_format(page, STYLE_PLAIN, "%s[%s]: %s\n", severity_name((*item)->severity),
                    (*item)->rule, (*item)->message);
}
