#include "readers/codebase/slips.h"

#include "catalog/spelling.h"

#include <string.h>

enum { LONGEST_ABBREVIATION = 4 };

// `convert-npu-to-llvm`, `tile-v2` and `dse` are one letter from other names, and are no slips.
static bool has_other_abbreviation(Arena *arena, const char *typed, const char *meant) {
    size_t start = 0;
    for (size_t at = 0; typed[at] && typed[at] == meant[at]; at++)
        start = typed[at] == '-' ? at + 1 : start;
    const char *word = str_copy(arena, (Str){meant + start, strcspn(meant + start, "-")});
    const size_t length = strcspn(typed + start, "-_");
    return (length <= LONGEST_ABBREVIATION && strspn(typed + start, word) < length) ||
           strcspn(typed + start, "0123456789") < length;
}

static bool is_near(const char *typed, const char *meant) {
    const size_t length = strlen(typed), other = strlen(meant);
    return length <= other + 2 && other <= length + 2 && text_distance(typed, meant) <= 2;
}

// Other projects' passes differ from MLIR's in one short word, as `convert-hw-to-llvm` does.
static const char *nearest(Arena *arena, const char *typed, const Texts *names) {
    const char *meant = spelling_nearest(arena, typed, names);
    const bool is_loose = meant && text_distance(typed, meant) > 1 && !strchr(typed, '_') &&
                          has_other_abbreviation(arena, typed, meant);
    return is_loose ? NULL : meant;
}

const char *slip_of_pass(Arena *arena, const Codebase *codebase, const char *typed) {
    static Texts stock;
    if (codebase && map_get(&codebase->words, str_of(typed)))
        return NULL;
    stock = stock.count ? stock : catalog_names(arena_permanent());
    Texts near = {0};
    for (size_t i = 0; codebase && i < codebase->pass_names.count; i++)
        if (is_near(typed, codebase->pass_names.items[i]))
            VEC_PUSH(arena, &near, codebase->pass_names.items[i]);
    VEC_EACH(name, &stock)
        if (is_near(typed, *name) && !catalog_find(*name)->is_test)
            VEC_PUSH(arena, &near, *name);
    const char *meant = nearest(arena, typed, &near);
    const bool knows_passes = codebase && codebase->passes.count;
    return meant && (knows_passes || !has_other_abbreviation(arena, typed, meant)) ? meant : NULL;
}

bool names_a_pass(Arena *arena, const Codebase *codebase, const char *name) {
    return catalog_find(name) || codebase_pass(codebase, name) ||
           slip_of_pass(arena, codebase, name);
}

static const char *slip_of_option(Arena *arena, const Codebase *codebase, const PassInfo *pass,
                                  const char *typed) {
    Texts near = {0};
    VEC_EACH(option, &pass->options)
        if (is_near(typed, option->name))
            VEC_PUSH(arena, &near, option->name);
    const Texts declared = map_keys(arena, &codebase->options);
    VEC_EACH(name, &declared)
        if (is_near(typed, *name))
            VEC_PUSH(arena, &near, *name);
    const char *meant = nearest(arena, typed, &near);
    return meant && !has_other_abbreviation(arena, typed, meant) ? meant : NULL;
}

// The option that the key stands for, if the pass may have it.
static const char *unread_option(Arena *arena, const Codebase *codebase, const PassInfo *pass,
                                 const char *key) {
    if (map_get(&codebase->options, str_of(key)))
        return key; // the class that derives from TableGen's may add one
    if (!pass->has_more_options)
        return NULL;
    const char *meant =
        map_get(&codebase->words, str_of(key)) ? NULL : slip_of_option(arena, codebase, pass, key);
    return meant ? meant : key;
}

PassInfo *pass_fitted_to(Arena *arena, const Codebase *codebase, const PassInfo *pass,
                         const Step *step) {
    PassInfo *fitted = arena_copy(arena, pass, 1, sizeof *pass);
    fitted->options = (OptionInfos){0};
    VEC_EACH(option, &pass->options)
        VEC_PUSH(arena, &fitted->options, *option);
    for (size_t i = 0; i < step->option_count; i++) {
        const char *key = step->options[i].key;
        const char *name =
            pass_option(pass, key) ? NULL : unread_option(arena, codebase, pass, key);
        if (name && !pass_option(fitted, name))
            VEC_PUSH(arena, &fitted->options,
                     (OptionInfo){name, .type = OPTION_STRING, .is_list = true,
                                  .releases = pass->releases});
    }
    return fitted;
}
