// What a rule file may hold.
#pragma once

#include "base/yaml_tree.h"

// Reports each fault of the file at its place, and gives whether there is none.
bool rule_schema_check(const Yaml *rule, Diagnostics *errors);
