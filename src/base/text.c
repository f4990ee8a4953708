#include "base/text.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Str str_of(const char *text) { return (Str){text, strlen(text)}; }

Str str_trim(Str str) {
    while (str.length && isspace((unsigned char)str.data[0]))
        str.data++, str.length--;
    while (str.length && isspace((unsigned char)str.data[str.length - 1]))
        str.length--;
    return str;
}

bool str_is(Str str, const char *text) {
    return strlen(text) == str.length && (!str.length || memcmp(str.data, text, str.length) == 0);
}

char *str_copy(Arena *arena, Str str) {
    char *copy = NEW_ARRAY(arena, char, str.length + 1);
    return str.length ? memcpy(copy, str.data, str.length) : copy;
}

char *text_copy(Arena *arena, const char *text) {
    return text ? str_copy(arena, str_of(text)) : NULL;
}

char *text_format(Arena *arena, const char *format, ...) {
    Buffer buffer = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&buffer, format, arguments);
    va_end(arguments);
    return buffer_text(&buffer);
}

bool text_equal(const char *left, const char *right) {
    return left == right || (left && right && strcmp(left, right) == 0);
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool text_matches(const char *pattern, const char *text) {
    const char *star = NULL, *resume = NULL;
    while (*text) {
        if (*pattern == '*')
            star = ++pattern, resume = text;
        else if (*pattern == *text)
            pattern++, text++;
        else if (star)
            pattern = star, text = ++resume;
        else
            return false;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

size_t text_distance(const char *left, const char *right) {
    enum { LONGEST = 128 };
    const size_t rows = strlen(left), columns = strlen(right);
    if (rows >= LONGEST || columns >= LONGEST)
        return strcmp(left, right) == 0 ? 0 : rows + columns;
    size_t table[3][LONGEST] = {{0}};
    for (size_t j = 0; j <= columns; j++)
        table[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t *row = table[i % 3];
        const size_t *above = table[(i + 2) % 3], *two_above = table[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + (left[i - 1] != right[j - 1]));
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return table[rows % 3][columns];
}

const char *text_past_string(const char *quote) {
    const char *at = quote + 1;
    while (*(at += strcspn(at, "\"\\\n")) == '\\' && at[1])
        at += 2;
    return at + (*at == '"');
}

char *text_counted(Arena *arena, size_t count, const char *one, const char *many) {
    return text_format(arena, "%zu %s", count, count == 1 ? one : many);
}

bool texts_contain(const Texts *texts, const char *text) {
    VEC_EACH(item, texts)
        if (text_equal(*item, text))
            return true;
    return false;
}

void texts_add_once(Arena *arena, Texts *texts, const char *text) {
    if (!texts_contain(texts, text))
        VEC_PUSH(arena, texts, text);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void texts_sort(Texts *texts) {
    if (texts->count)
        qsort((void *)texts->items, texts->count, sizeof *texts->items, compare_texts);
}

char *texts_join(Arena *arena, const Texts *texts, const char *separator) {
    Buffer buffer = {.arena = arena};
    for (size_t i = 0; i < texts->count; i++)
        buffer_format(&buffer, "%s%s", i ? separator : "", texts->items[i]);
    return buffer_text(&buffer);
}

char *texts_quoted(Arena *arena, const Texts *texts, const char *conjunction) {
    Buffer buffer = {.arena = arena};
    for (size_t i = 0; i < texts->count; i++) {
        if (i && i + 1 == texts->count)
            buffer_format(&buffer, " %s ", conjunction);
        else if (i)
            buffer_add(&buffer, ", ");
        buffer_format(&buffer, "`%s`", texts->items[i]);
    }
    return buffer_text(&buffer);
}
