// A pass's entry in the catalog, laid out for a terminal.
#pragma once

#include "catalog/catalog.h"
#include "report/style.h"

void pass_entry_add(Page *page, const PassInfo *pass, int release);

// What a step makes of an op, in indented lines.
void pass_entry_add_effects(Page *page, const Step *step, const char *op);
