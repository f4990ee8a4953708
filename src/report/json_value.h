// What the JSON formats share. Jansson refuses text that is not UTF-8, so all text enters here.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

// NULL gives null.
json_t *json_of_text(Arena *arena, const char *text);
json_t *json_of_texts(Arena *arena, const Texts *texts);

// Appends the value and a line end, and releases the value.
void json_write(Buffer *buffer, json_t *value);
