// The format decides how many bytes each conversion takes, whatever was passed: `%d` with an
// `index` shifts the later arguments here just as it does on a device.
#include "emulator/print.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    Str arguments;
    size_t offset;
    bool has_wide_slots;
} Cursor;

static uint64_t take(Cursor *cursor, size_t size) {
    const size_t slot = cursor->has_wide_slots ? sizeof(uint64_t) : size;
    uint64_t bits = 0;
    cursor->offset += -cursor->offset % slot;
    if (cursor->offset + size <= cursor->arguments.length)
        memcpy(&bits, cursor->arguments.data + cursor->offset, size);
    cursor->offset += slot;
    return bits;
}

// The formats are the program's own.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void add_conversion(Buffer *out, const char *specification, char letter, bool is_long,
                           Cursor *cursor) {
    const bool is_integer = strchr("diouxXc", letter) != NULL;
    const union {
        uint64_t bits;
        double real;
        const char *text;
    } value = {take(cursor, is_integer && !is_long ? sizeof(uint32_t) : sizeof(uint64_t))};
    if (is_integer && is_long)
        buffer_format(out, specification, (long long)value.bits);
    else if (is_integer)
        buffer_format(out, specification, (int)value.bits);
    else if (letter == 's' || letter == 'p')
        buffer_format(out, specification, letter == 's' && !value.text ? "(null)" : value.text);
    else
        buffer_format(out, specification, value.real);
}

// Returns the length of the specification, which starts with `%`.
static size_t add_specification(Buffer *out, const char *start, Cursor *cursor) {
    const size_t flags = 1 + strspn(start + 1, "#0- +.123456789");
    const size_t length = flags + strspn(start + flags, "hlzjt");
    const char letter = start[length];
    char specification[32] = {0};
    if (letter == '%') {
        buffer_add_char(out, '%');
    } else if (!letter || !strchr("diouxXcspeEfFgGaA", letter) ||
               length + 2 > sizeof specification) {
        buffer_add_str(out, (Str){start, length});
        return length;
    } else {
        memcpy(specification, start, length + 1);
        add_conversion(out, specification, letter, length > flags && start[flags] != 'h', cursor);
    }
    return length + 1;
}

void device_format(Buffer *out, const char *format, Str arguments, bool has_wide_slots) {
    Cursor cursor = {arguments, 0, has_wide_slots};
    while (*format) {
        const size_t plain = strcspn(format, "%");
        buffer_add_str(out, (Str){format, plain});
        format += plain;
        if (*format)
            format += add_specification(out, format, &cursor);
    }
}
