// A cast stands between a converted op and one that is not. So the way to be rid of it is to see
// which side that is.
#include "explain/life.h"

#include "catalog/targets.h"
#include "ir/op.h"

#include <string.h>

enum { LONGEST_TYPE = 40 };

typedef struct {
    const CastGroup *first;
    size_t count;
    Texts producers;
    Texts users;
    Texts unconverted;
} Family;

typedef VEC(Family) Families;

static Family *family_of(Arena *arena, Families *families, const CastGroup *cast) {
    VEC_EACH(family, families)
        if (family->first->place == cast->place && text_equal(family->first->from, cast->from) &&
            text_equal(family->first->to, cast->to))
            return family;
    VEC_PUSH(arena, families, (Family){.first = cast});
    return &VEC_LAST(families);
}

static void add_side(const Story *story, Family *family, Texts *side, const char *op) {
    const bool is_cast = text_equal(op, OP_CAST);
    texts_add_once(story->arena, side, !op ? "nothing" : is_cast ? "another cast" : op);
    const Target target = story->lint.target == TARGET_NONE ? TARGET_CPU : story->lint.target;
    if (op && !is_cast && !target_allows(target, op))
        texts_add_once(story->arena, &family->unconverted, op);
}

static const char *brief(Arena *arena, const char *type) {
    return strlen(type) <= LONGEST_TYPE ? type : text_format(arena, "%.*s...", LONGEST_TYPE, type);
}

static void print_side(Page *page, const Family *family, const char *role, const Texts *ops) {
    page_format(page, STYLE_PLAIN, "    %s ", role);
    VEC_EACH(op, ops) {
        const bool is_unconverted = texts_contain(&family->unconverted, *op);
        buffer_add(&page->buffer, op == ops->items ? "" : ", ");
        page_format(page, is_unconverted ? STYLE_ERROR : STYLE_PLAIN, "%s%s", *op,
                    is_unconverted ? "!" : "");
    }
    buffer_add_char(&page->buffer, '\n');
}

static void print_family(Page *page, const Family *family) {
    Arena *arena = page->buffer.arena;
    const CastGroup *cast = family->first;
    page_format(page, STYLE_PLAIN, "  %zu from `%s` to `%s`%s\n", family->count,
                brief(arena, cast->from), brief(arena, cast->to),
                cast->place == PLACE_KERNEL ? ", in kernels" : "");
    print_side(page, family, "fed by ", &family->producers);
    print_side(page, family, "used by", &family->users);
}

void life_print_casts(Page *page, const Story *story, size_t position, const Place *place) {
    Families families = {0};
    VEC_EACH(cast, &story->trace->censuses[position]->casts) {
        if (place && cast->place != *place)
            continue;
        Family *family = family_of(story->arena, &families, cast);
        family->count += cast->count;
        add_side(story, family, &family->producers, cast->producer);
        add_side(story, family, &family->users, cast->user);
    }
    bool is_held = false;
    VEC_EACH(family, &families)
        is_held |= family->unconverted.count > 0;
    page_add(page, STYLE_BOLD, families.count ? "Unrealized casts" : "There are no casts here.");
    page_paragraph(page, STYLE_PLAIN,
                   is_held          ? ": an op with ! is not converted, and keeps them alive"
                   : families.count ? ": the ops on both sides are converted"
                                    : "",
                   0);
    VEC_EACH(family, &families)
        print_family(page, family);
}
