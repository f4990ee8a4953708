// Both are read as tokens: an address, a number, or any other character.
#include "exec/output.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 72, SHOWN_BEFORE = 24 };

typedef enum { TOKEN_END, TOKEN_ADDRESS, TOKEN_NUMBER, TOKEN_OTHER } TokenKind;

typedef struct {
    TokenKind kind;
    Str text;
    double value;
    bool follows_space;
} Token;

static Token next_token(const char **cursor) {
    const char *start = *cursor;
    while (isspace((unsigned char)*start))
        start++;
    Token token = {*start ? TOKEN_OTHER : TOKEN_END, {start, *start != '\0'}, 0, start > *cursor};
    if (start[0] == '0' && start[1] == 'x' && isxdigit((unsigned char)start[2])) {
        token.kind = TOKEN_ADDRESS;
        token.text.length = 2 + strspn(start + 2, "0123456789abcdefABCDEF");
    } else if (*start && strchr("-0123456789ni", *start)) {
        char *end;
        token.value = strtod(start, &end);
        if (end > start)
            token = (Token){
                TOKEN_NUMBER, {start, (size_t)(end - start)}, token.value, token.follows_space};
    }
    *cursor = start + token.text.length;
    return token;
}

// The runner prints floats with six digits, so a whole number of that many may be a rounded one.
static bool is_integer(Token token) {
    return strspn(token.text.data, "-0123456789") >= token.text.length &&
           (fabs(token.value) < 1e5 || fabs(token.value) >= 1e6);
}

static bool are_close(Token left, Token right, Tolerance tolerance) {
    if (tolerance.relative == 0 && tolerance.absolute == 0)
        return false;
    if (left.value == 0 && right.value == 0)
        return true;
    if (is_integer(left) && is_integer(right))
        return false;
    if (!isfinite(left.value) || !isfinite(right.value))
        return isnan(left.value) && isnan(right.value);
    const double larger = fmax(fabs(left.value), fabs(right.value));
    return fabs(left.value - right.value) <= tolerance.absolute + tolerance.relative * larger;
}

static bool are_equal(Token left, Token right, Tolerance tolerance) {
    if (left.kind != right.kind)
        return false;
    return left.kind == TOKEN_ADDRESS ||
           (left.text.length == right.text.length &&
            memcmp(left.text.data, right.text.data, left.text.length) == 0) ||
           (left.kind == TOKEN_NUMBER && are_close(left, right, tolerance));
}

// The part of its line around a token, in quotes.
static const char *surroundings(Arena *arena, const char *text, Token token) {
    const char *start = token.text.data;
    while (start > text && start[-1] != '\n')
        start--;
    const size_t length = strcspn(start, "\n");
    if (length <= MOST_SHOWN)
        return text_format(arena, "`%s`", str_copy(arena, str_trim((Str){start, length})));
    const char *from =
        token.text.data - start > SHOWN_BEFORE ? token.text.data - SHOWN_BEFORE : start;
    const size_t left = length - (size_t)(from - start);
    return text_format(arena, "`%s%.*s%s`", from > start ? "..." : "",
                       (int)(left < MOST_SHOWN ? left : MOST_SHOWN), from,
                       left > MOST_SHOWN ? "..." : "");
}

static size_t line_of(const char *text, Token token) {
    size_t line = 1;
    for (; text < token.text.data; text++)
        line += *text == '\n';
    return line;
}

static const char *describe(Arena *arena, const char *actual, Token got, const char *expected,
                            Token wanted) {
    if (got.kind == TOKEN_END)
        return text_format(arena, "the output ends before %s",
                           surroundings(arena, expected, wanted));
    return text_format(arena, "line %zu is %s, %s", line_of(actual, got),
                       surroundings(arena, actual, got),
                       wanted.kind == TOKEN_END
                           ? "where the output should end"
                           : text_format(arena, "not %s", surroundings(arena, expected, wanted)));
}

const char *output_difference(Arena *arena, const char *actual, const char *expected,
                              Tolerance tolerance) {
    const char *left = actual, *right = expected;
    for (bool is_first = true;; is_first = false) {
        const Token got = next_token(&left), wanted = next_token(&right);
        if (got.kind == TOKEN_END && wanted.kind == TOKEN_END)
            return NULL;
        if (!are_equal(got, wanted, tolerance) ||
            (!is_first && got.follows_space != wanted.follows_space))
            return describe(arena, actual, got, expected, wanted);
    }
}
