#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

// Where the next `extra` bytes go. There is room for a NUL after them.
static char *reserve(Buffer *buffer, size_t extra) {
    const size_t needed = buffer->length + extra + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed + 15 : buffer->capacity * 2;
        char *grown = NEW_ARRAY(buffer->arena, char, buffer->capacity);
        if (buffer->data)
            memcpy(grown, buffer->data, buffer->length);
        buffer->data = grown;
    }
    return buffer->data + buffer->length;
}

void buffer_add(Buffer *buffer, const char *text) { buffer_add_str(buffer, str_of(text)); }

void buffer_add_str(Buffer *buffer, Str str) {
    if (str.length)
        memcpy(reserve(buffer, str.length), str.data, str.length);
    buffer->length += str.length;
}

void buffer_add_char(Buffer *buffer, char byte) { buffer_repeat(buffer, byte, 1); }

void buffer_repeat(Buffer *buffer, char byte, size_t times) {
    memset(reserve(buffer, times), byte, times);
    buffer->length += times;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0) {
        vsnprintf(reserve(buffer, (size_t)length), (size_t)length + 1, format, again);
        buffer->length += (size_t)length;
    }
    va_end(again);
}

char *buffer_text(Buffer *buffer) {
    *reserve(buffer, 0) = '\0';
    return buffer->data;
}
