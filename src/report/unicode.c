#include "report/unicode.h"

#include "base/buffer.h"

#include <locale.h>
#include <wchar.h>

Character unicode_at(Str text, size_t offset) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    static const Character INVALID = {REPLACEMENT_CHARACTER, 1, {"\xEF\xBF\xBD", 3}};
    const unsigned char *bytes = (const unsigned char *)text.data + offset;
    if (bytes[0] < 0x80)
        return (Character){bytes[0], 1, {text.data + offset, 1}};
    const size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > text.length - offset)
        return INVALID;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return INVALID;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < LEAST[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return INVALID;
    return (Character){code, length, {text.data + offset, length}};
}

bool unicode_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The C library knows the widths, but only in a UTF-8 locale, which the user's may not be.
size_t unicode_width(uint32_t code) {
    static locale_t utf8;
    if (code < 0x300 || (!utf8 && !(utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL))))
        return 1;
    const locale_t before = uselocale(utf8);
    const int width = wcwidth((wchar_t)code);
    uselocale(before);
    return width < 0 ? 1 : (size_t)width;
}

Str unicode_valid(Arena *arena, Str text) {
    Buffer buffer = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0; at < text.length;) {
        const Character character = unicode_at(text, at);
        at += character.length;
        if (character.length == character.valid.length)
            continue;
        buffer_add_str(&buffer, (Str){text.data + copied, at - 1 - copied});
        buffer_add_str(&buffer, character.valid);
        copied = at;
    }
    if (!copied)
        return text;
    buffer_add_str(&buffer, (Str){text.data + copied, text.length - copied});
    return (Str){buffer.data, buffer.length};
}
