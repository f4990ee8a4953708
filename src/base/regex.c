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

typedef struct {
    size_t fuel;
    size_t position;
} Meter;

static const Regex *compile(const char *pattern, uint32_t options) {
    Regex *regex = NEW(arena_permanent(), Regex);
    int error;
    PCRE2_SIZE offset;
    regex->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                PCRE2_MULTILINE | options, &error, &offset, NULL);
    if (!regex->code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(error, message, sizeof message);
        regex->reason = text_format(arena_permanent(), "%s at offset %zu", (char *)message, offset);
    }
    return regex;
}

static const Regex *get(Map *compiled, const char *pattern, uint32_t options, const char **reason) {
    compiled->arena = arena_permanent();
    const Regex *regex = map_get(compiled, str_of(pattern));
    if (!regex) {
        regex = compile(pattern, options);
        map_put(compiled, str_of(pattern), regex);
    }
    if (reason)
        *reason = regex->reason;
    return regex->code ? regex : NULL;
}

const Regex *regex_get(const char *pattern, const char **reason) {
    static Map compiled;
    return get(&compiled, pattern, 0, reason);
}

const Regex *regex_get_metered(const char *pattern, const char **reason) {
    static Map compiled;
    return get(&compiled, pattern, PCRE2_AUTO_CALLOUT, reason);
}

static int charge(pcre2_callout_block *step, void *data) {
    Meter *meter = data;
    const size_t at = step->current_position;
    const size_t cost = 1 + (at > meter->position ? at - meter->position : 0);
    meter->position = at;
    meter->fuel -= cost < meter->fuel ? cost : meter->fuel;
    return meter->fuel ? 0 : PCRE2_ERROR_CALLOUT;
}

static bool find(const Regex *regex, Str subject, size_t from, uint32_t options, Meter *meter,
                 RegexMatch *match) {
    static pcre2_match_data *data;
    static pcre2_match_context *limits;
    if (!data) {
        data = pcre2_match_data_create(REGEX_MOST_GROUPS, NULL);
        limits = pcre2_match_context_create(NULL);
        pcre2_set_match_limit(limits, MATCH_LIMIT);
        pcre2_set_heap_limit(limits, HEAP_LIMIT_KIB);
    }
    pcre2_set_callout(limits, meter ? charge : NULL, meter);
    *match = (RegexMatch){.regex = regex};
    if (!regex || from > subject.length)
        return false;
    const int count = pcre2_match(regex->code, (PCRE2_SPTR)subject.data, subject.length, from,
                                  options, data, limits);
    match->ran_away = count < PCRE2_ERROR_NOMATCH;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(data);
    for (int i = 0; i < (count == 0 ? REGEX_MOST_GROUPS : count); i++, ends += 2)
        if (ends[0] != PCRE2_UNSET && ends[0] <= ends[1])
            match->groups[i] = (Str){subject.data + ends[0], ends[1] - ends[0]};
    return count >= 0;
}

bool regex_find(const Regex *regex, Str subject, size_t from, RegexMatch *match) {
    return find(regex, subject, from, 0, NULL, match);
}

bool regex_find_metered(const Regex *regex, Str subject, size_t from, bool is_whole, size_t *fuel,
                        RegexMatch *match) {
    Meter meter = {*fuel, from};
    const uint32_t options = is_whole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0;
    const bool is_found = find(regex, subject, from, options, &meter, match);
    *fuel = meter.fuel;
    return is_found;
}

Texts regex_names(Arena *arena, const Regex *regex) {
    uint32_t count = 0, size = 0;
    PCRE2_SPTR table = NULL;
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMETABLE, (void *)&table);
    Texts names = {0};
    for (size_t i = 0; i < count; i++) // an entry starts with two bytes for the group's number
        VEC_PUSH(arena, &names, (const char *)table + (i * size) + 2);
    return names;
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
