// Strings. A "text" ends with NUL and lives in an arena; a Str is a view of bytes.
#pragma once

#include "base/vec.h"

#include <stdbool.h>

#define PRINTF(at, first) __attribute__((format(printf, at, first)))

typedef struct {
    const char *data;
    size_t length;
} Str;

Str str_of(const char *text);
Str str_trim(Str str);
bool str_is(Str str, const char *text);
char *str_copy(Arena *arena, Str str);

// NULL stays NULL.
char *text_copy(Arena *arena, const char *text);
char *text_format(Arena *arena, const char *format, ...) PRINTF(2, 3);

// NULL equals only NULL.
bool text_equal(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

// `*` in the pattern stands for any run of characters.
bool text_matches(const char *pattern, const char *text);

// From an opening `"` to just past the closing one, over escapes. An open string ends with its
// line.
const char *text_past_string(const char *quote);

// Insertions, deletions, substitutions and swaps of neighbours that turn one into the other.
size_t text_distance(const char *left, const char *right);

// "3 ops", "1 op".
char *text_counted(Arena *arena, size_t count, const char *one, const char *many);

bool texts_contain(const Texts *texts, const char *text);
void texts_add_once(Arena *arena, Texts *texts, const char *text);
void texts_sort(Texts *texts);
char *texts_join(Arena *arena, const Texts *texts, const char *separator);

// "`a`, `b` and `c`", with the given last word.
char *texts_quoted(Arena *arena, const Texts *texts, const char *conjunction);
