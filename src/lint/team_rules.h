// Rules that a team keeps in a folder of its own, one YAML file each.
#pragma once

#include "lint/rule.h"

// Reads and checks each `*.yaml` directly in the folder. Files with errors are left out.
Rules team_rules_read(const char *folder, Diagnostics *errors);

// Also adds them to the rules. Call it before any fork. Gives whether all went well.
bool team_rules_load(const char *folder, Diagnostics *errors);
