#include "catalog/spelling.h"

#include "base/buffer.h"
#include "catalog/history.h"

#include <ctype.h>
#include <string.h>

// The lower, the likelier.
typedef enum {
    LIKENESS_SAME_LETTERS,
    LIKENESS_LETTER_DROPPED,
    LIKENESS_ONE_SLIP,
    LIKENESS_SAME_CORE,
    LIKENESS_TWO_SLIPS,
    LIKENESS_WORD_DROPPED,
    LIKENESS_NONE,
} Likeness;

enum { LONGEST_NAME = 100 };

static Texts words_of(Arena *arena, const char *name) {
    Texts words = {0};
    Buffer word = {.arena = arena};
    for (const char *at = name;; at++) {
        if (isalnum((unsigned char)*at)) {
            buffer_add_char(&word, (char)tolower((unsigned char)*at));
        } else if (word.length) {
            VEC_PUSH(arena, &words, buffer_text(&word));
            word = (Buffer){.arena = arena};
        }
        if (!*at)
            return words;
    }
}

// Without the words that pass names take or leave at will.
static const char *core_of(Arena *arena, const Texts *words) {
    Buffer core = {.arena = arena};
    VEC_EACH(word, words)
        if (!strstr(" convert lower pass ops op pipeline ", text_format(arena, " %s ", *word)))
            buffer_add(&core, *word);
    return buffer_text(&core);
}

static bool is_subsequence(const char *part, const char *whole) {
    for (; *whole; whole++)
        part += *part == *whole;
    return !*part;
}

static bool is_near_in_each_word(const Texts *typed, const Texts *meant) {
    for (size_t i = 0; i < typed->count && i < meant->count; i++)
        if (text_distance(typed->items[i], meant->items[i]) > 1 + (strlen(meant->items[i]) > 5))
            return false;
    return typed->count == meant->count;
}

static bool lacks_one_word(const Texts *typed, const Texts *meant) {
    size_t matched = 0;
    VEC_EACH(word, meant)
        matched += matched < typed->count && text_equal(typed->items[matched], *word);
    return typed->count >= 2 && matched == typed->count && meant->count == matched + 1;
}

static Likeness likeness(Arena *arena, const char *typed, const Texts *words, const char *meant) {
    const Texts meant_words = words_of(arena, meant);
    if (text_equal(texts_join(arena, words, ""), texts_join(arena, &meant_words, "")))
        return LIKENESS_SAME_LETTERS;
    const size_t distance = text_distance(typed, meant);
    if (distance == 1 && strlen(meant) > 2)
        return is_subsequence(typed, meant) ? LIKENESS_LETTER_DROPPED : LIKENESS_ONE_SLIP;
    if (*core_of(arena, words) && text_equal(core_of(arena, words), core_of(arena, &meant_words)))
        return LIKENESS_SAME_CORE;
    if (distance == 2 && is_near_in_each_word(words, &meant_words))
        return LIKENESS_TWO_SLIPS;
    return lacks_one_word(words, &meant_words) ? LIKENESS_WORD_DROPPED : LIKENESS_NONE;
}

const char *spelling_nearest(Arena *arena, const char *typed, const Texts *candidates) {
    if (!*typed || strlen(typed) > LONGEST_NAME)
        return NULL;
    const Texts words = words_of(arena, typed);
    const char *nearest = NULL;
    Likeness best = LIKENESS_NONE;
    size_t equals = 0;
    VEC_EACH(candidate, candidates) {
        const Likeness found = likeness(arena, typed, &words, *candidate);
        equals = found < best ? 1 : equals + (found == best);
        if (found < best) {
            best = found;
            nearest = *candidate;
        }
    }
    return best == LIKENESS_WORD_DROPPED && equals > 1 ? NULL : nearest;
}

static const char *by_convention(Arena *arena, const char *typed, int release) {
    const char *meant = yaml_get_text(catalog_notes("misnomers"), typed);
    const char *forms[] = {"%s", "create%s", "create%sPass"};
    for (size_t i = 0; !meant && i < COUNT_OF(forms); i++) {
        const PassInfo *made = catalog_find_factory(text_format(arena, forms[i], typed));
        meant = made ? made->name : NULL;
    }
    return meant ? history_name_in(meant, release) : NULL;
}

const char *spelling_nearest_pass(Arena *arena, const char *typed, int release,
                                  const Texts *taken) {
    const char *meant = by_convention(arena, typed, release);
    if (meant)
        return meant;
    const Texts names = catalog_names(arena);
    Texts candidates = {0};
    for (int want_taken = 0; want_taken <= 1; want_taken++)
        VEC_EACH(name, &names)
            if ((taken && texts_contain(taken, *name)) == want_taken &&
                catalog_find_in(*name, release) &&
                (!catalog_find(*name)->is_test || strstr(typed, "test")))
                VEC_PUSH(arena, &candidates, *name);
    return spelling_nearest(arena, typed, &candidates);
}
