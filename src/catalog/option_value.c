#include "catalog/option_value.h"

#include "base/regex.h"
#include "catalog/spelling.h"

#include <string.h>

#define DIGITS "(\\d+|0[xX][[:xdigit:]]+|0[bB][01]+|0o[0-7]+)\\z"

static const struct {
    const char *pattern;
    const char *expectation;
} TYPES[] = {
    [OPTION_BOOL] = {"\\A(|true|TRUE|True|1|false|FALSE|False|0)\\z", "`true` or `false`"},
    [OPTION_INT] = {"\\A-?" DIGITS, "a whole number"},
    [OPTION_UINT] = {"\\A" DIGITS, "a whole number that is not negative"},
    [OPTION_NUMBER] = {"(?i)\\A([-+]?([\\d.]+(e[-+]?\\d+)?|0x\\S+|inf\\w*|nan))?\\z", "a number"},
    [OPTION_STRING] = {"", "a value"},
    [OPTION_ENUM] = {"", "a value"},
    [OPTION_PIPELINE] = {"", "a pipeline"},
};

static bool accepts_one(Arena *arena, const OptionInfo *option, const char *value, int release) {
    const Texts values = option_values(arena, option, release);
    if (values.count)
        return texts_contain(&values, value);
    return regex_test(TYPES[option_type_in(option, release)].pattern, value);
}

bool option_accepts(Arena *arena, const OptionInfo *option, const char *value, int release) {
    if (!value)
        return option->is_list || option_type_in(option, release) == OPTION_BOOL;
    if (!option->is_list)
        return accepts_one(arena, option, str_copy(arena, str_trim(str_of(value))), release);
    if (!*value || strpbrk(value, "{\"'"))
        return true;
    for (const char *item = value;; item++) {
        const Str text = {item, strcspn(item, ",")};
        if (!accepts_one(arena, option, str_copy(arena, str_trim(text)), release))
            return false;
        item += text.length;
        if (!*item)
            return true;
    }
}

const char *option_expectation(Arena *arena, const OptionInfo *option, int release) {
    const Texts values = option_values(arena, option, release);
    const char *one = values.count ? texts_quoted(arena, &values, "or")
                                   : TYPES[option_type_in(option, release)].expectation;
    return option->is_list ? text_format(arena, "items between commas, each %s", one) : one;
}

// "[4,8]" and "4x8" for "4,8".
static const char *as_list(Arena *arena, const char *value) {
    const char *start = value + strspn(value, "[(");
    char *list = str_copy(arena, (Str){start, strcspn(start, "])")});
    for (char *at = list; (at = strpbrk(at, "x; "));)
        *at = ',';
    return list;
}

const char *option_meant_value(Arena *arena, const OptionInfo *option, const char *value,
                               int release) {
    if (!value)
        return NULL;
    if (option_type_in(option, release) == OPTION_BOOL) {
        if (regex_test("(?i)\\A(yes|on|y|t|tr?ue|ture|enabled?)\\z", value))
            return "true";
        return regex_test("(?i)\\A(no|off|n|f|fa?lse|flase|disabled?)\\z", value) ? "false" : NULL;
    }
    if (option->is_list && option_accepts(arena, option, as_list(arena, value), release))
        return as_list(arena, value);
    const char *alias = yaml_get_text(yaml_get(option->notes, "aliases"), value);
    const Texts values = option_values(arena, option, release);
    const char *nearest = alias ? alias : spelling_nearest(arena, value, &values);
    return nearest ? nearest : yaml_get_text(option->notes, "suggest");
}
