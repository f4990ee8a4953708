// The functions of a module, and what is known of the ops in them.
#pragma once

#include "base/yaml_tree.h"
#include "ir/module.h"

// Null when the module has no such function. It may be only a declaration.
MlirOperation function_named(const Module *module, const char *name);

// The function or the kernel that an op calls. Null for any other op.
MlirOperation function_callee(const Module *module, MlirOperation op);

// An entry of rules/analysis/values.yaml.
const Yaml *value_facts(const char *key);

// Whether such an entry names the op.
bool op_is_among(MlirOperation op, const char *key);

// A memref or a pointer.
bool value_is_buffer(MlirValue value);
