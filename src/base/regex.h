// PCRE2 patterns, compiled once for the process and matched under a limit.
// `^` and `$` match at each line.
#pragma once

#include "base/text.h"

enum { REGEX_MOST_GROUPS = 32 };

typedef struct Regex Regex;

typedef struct {
    const Regex *regex;
    Str groups[REGEX_MOST_GROUPS]; // 0 is the whole match; `data` is NULL for one that took no part
    bool ran_away;                 // the search met the match limit, and found nothing
} RegexMatch;

// NULL for a bad pattern, with the reason where `reason` is not NULL.
const Regex *regex_get(const char *pattern, const char **reason);

// The first match that starts at `from` or later.
bool regex_find(const Regex *regex, Str subject, size_t from, RegexMatch *match);

// PCRE2 counts afresh at each place where a match may start, so its limit does not bound a search.
// A metered pattern takes each step, and each byte that it passes, from `fuel`, and runs away when
// that is used up. With `is_whole`, it must match all of the subject.
const Regex *regex_get_metered(const char *pattern, const char **reason);
bool regex_find_metered(const Regex *regex, Str subject, size_t from, bool is_whole, size_t *fuel,
                        RegexMatch *match);

// The names of a pattern's groups.
Texts regex_names(Arena *arena, const Regex *regex);

// Whether a pattern matches anywhere in the text. A bad pattern matches nothing.
bool regex_test(const char *pattern, const char *text);

// A group by its name or its number.
Str regex_group(const RegexMatch *match, const char *name);
