// A pipeline in each of the forms that can be pasted somewhere.
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/target.h"

typedef enum { FORM_SPEC, FORM_TEXT, FORM_FLAGS, FORM_CPP } Form;

// "spec", "text", "flags" or "cpp".
bool form_parse(const char *name, Form *form);

// It ends with a line end. Only a spec states the target, and not when that is TARGET_UNSTATED.
char *pipeline_print_as(Arena *arena, const Pipeline *pipeline, Target target, Form form);
