#include "base/regex.h"

#include "base/map.h"

#include <ctype.h>
#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MATCH_LIMIT = 5000000, HEAP_LIMIT_KIB = 64 << 10 };

struct Regex {
    pcre2_code *code;
    const char *reason; // why `code` is NULL
};

static const Regex *compile(const char *pattern) {
    Regex *regex = NEW(arena_permanent(), Regex);
    int error;
    PCRE2_SIZE offset;
    regex->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE, &error,
                                &offset, NULL);
    if (!regex->code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(error, message, sizeof message);
        regex->reason = text_format(arena_permanent(), "%s at offset %zu", (char *)message, offset);
    }
    return regex;
}

const Regex *regex_get(const char *pattern, const char **reason) {
    static Map compiled;
    compiled.arena = arena_permanent();
    const Regex *regex = map_get(&compiled, str_of(pattern));
    if (!regex) {
        regex = compile(pattern);
        map_put(&compiled, str_of(pattern), regex);
    }
    if (reason)
        *reason = regex->reason;
    return regex->code ? regex : NULL;
}

bool regex_find(const Regex *regex, Str subject, size_t from, RegexMatch *match) {
    static pcre2_match_data *data;
    static pcre2_match_context *limits;
    if (!data) {
        data = pcre2_match_data_create(REGEX_MOST_GROUPS, NULL);
        limits = pcre2_match_context_create(NULL);
        pcre2_set_match_limit(limits, MATCH_LIMIT);
        pcre2_set_heap_limit(limits, HEAP_LIMIT_KIB);
    }
    *match = (RegexMatch){.regex = regex};
    if (!regex || from > subject.length)
        return false;
    const int count =
        pcre2_match(regex->code, (PCRE2_SPTR)subject.data, subject.length, from, 0, data, limits);
    match->ran_away = count < PCRE2_ERROR_NOMATCH;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(data);
    for (int i = 0; i < (count == 0 ? REGEX_MOST_GROUPS : count); i++, ends += 2)
        if (ends[0] != PCRE2_UNSET && ends[0] <= ends[1])
            match->groups[i] = (Str){subject.data + ends[0], ends[1] - ends[0]};
    return count >= 0;
}

bool regex_test(const char *pattern, const char *text) {
    RegexMatch match;
    return regex_find(regex_get(pattern, NULL), str_of(text), 0, &match);
}

Str regex_group(const RegexMatch *match, const char *name) {
    const long number =
        isdigit((unsigned char)name[0])
            ? strtol(name, NULL, 10)
            : pcre2_substring_number_from_name(match->regex->code, (PCRE2_SPTR)name);
    return number >= 0 && number < REGEX_MOST_GROUPS ? match->groups[number] : (Str){0};
}
