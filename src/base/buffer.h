// A string that grows in an arena. Start one with `Buffer buffer = {.arena = arena};`.
#pragma once

#include "base/text.h"

#include <stdarg.h>

typedef struct {
    Arena *arena;
    char *data;
    size_t length;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_str(Buffer *buffer, Str str);
void buffer_add_char(Buffer *buffer, char byte);
void buffer_repeat(Buffer *buffer, char byte, size_t times);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF(2, 0);

// The contents, ending with NUL. Never NULL.
char *buffer_text(Buffer *buffer);
