// Myers' algorithm, on what is left once the common start and end are set aside.
#include "report/line_diff.h"

#include <string.h>

enum { MOST_DIFFERENCES = 2000 };

typedef VEC(Str) Lines;

// The lines that are compared, and for each whether it is in both texts.
typedef struct {
    const Str *lines;
    bool *is_common;
    int count;
} Side;

static Lines split(Arena *arena, Str text) {
    Lines lines = {0};
    for (size_t at = 0; at < text.length; at += VEC_LAST(&lines).length) {
        const char *start = text.data + at, *end = memchr(start, '\n', text.length - at);
        VEC_PUSH(arena, &lines, (Str){start, end ? (size_t)(end - start) + 1 : text.length - at});
    }
    return lines;
}

static bool is_equal(Str a, Str b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

// `reach[k]` is how many lines of the old text the best path on diagonal k has passed.
static bool comes_by_addition(const int *reach, int differences, int k) {
    return k == -differences || (k != differences && reach[k - 1] < reach[k + 1]);
}

static int diagonal_start(const int *reach, int differences, int k) {
    if (differences == 0)
        return 0;
    return comes_by_addition(reach, differences, k) ? reach[k + 1] : reach[k - 1] + 1;
}

static void walk_back(int *const *rounds, int differences, const Side *old, const Side *new) {
    for (int k = old->count - new->count; differences >= 0; differences--) {
        const int *earlier = differences ? rounds[differences - 1] : NULL;
        for (int x = diagonal_start(earlier, differences, k); x < rounds[differences][k]; x++)
            old->is_common[x] = new->is_common[x - k] = true;
        if (differences)
            k += comes_by_addition(earlier, differences, k) ? 1 : -1;
    }
}

static void mark_common(Arena *arena, const Side *old, const Side *new) {
    int **rounds = NEW_ARRAY(arena, int *, MOST_DIFFERENCES + 1);
    for (int differences = 0; differences <= MOST_DIFFERENCES; differences++) {
        int *reach = NEW_ARRAY(arena, int, 2 * (size_t)differences + 1) + differences;
        rounds[differences] = reach;
        for (int k = -differences; k <= differences; k += 2) {
            int x = diagonal_start(differences ? rounds[differences - 1] : NULL, differences, k);
            while (x < old->count && x - k < new->count &&
                   is_equal(old->lines[x], new->lines[x - k]))
                x++;
            reach[k] = x;
            if (x == old->count && x - k == new->count) {
                walk_back(rounds, differences, old, new);
                return;
            }
        }
    }
}

static Side side_of(Arena *arena, const Lines *lines) {
    return (Side){lines->items, NEW_ARRAY(arena, bool, lines->count), (int)lines->count};
}

static void compare(Arena *arena, Side old, Side new) {
    while (old.count && new.count && is_equal(*old.lines, *new.lines)) {
        *old.is_common++ = *new.is_common++ = true;
        old.lines++, new.lines++, old.count--, new.count--;
    }
    while (old.count && new.count && is_equal(old.lines[old.count - 1], new.lines[new.count - 1]))
        old.is_common[--old.count] = new.is_common[--new.count] = true;
    if (old.count && new.count)
        mark_common(arena, &old, &new);
}

DiffLines line_diff(Arena *arena, Str before, Str after) {
    const Lines old_lines = split(arena, before), new_lines = split(arena, after);
    const Side old = side_of(arena, &old_lines), new = side_of(arena, &new_lines);
    compare(arena, old, new);
    DiffLines diff = {0};
    for (int x = 0, y = 0; x < old.count || y < new.count;) {
        if (x < old.count && !old.is_common[x]) {
            VEC_PUSH(arena, &diff, (DiffLine){DIFF_REMOVED, old.lines[x++]});
        } else if (y < new.count && !new.is_common[y]) {
            VEC_PUSH(arena, &diff, (DiffLine){DIFF_ADDED, new.lines[y++]});
        } else {
            VEC_PUSH(arena, &diff, (DiffLine){DIFF_SAME, old.lines[x++]});
            y++;
        }
    }
    return diff;
}
