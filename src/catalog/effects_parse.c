// Reads the rules of rules/passes/effects/. A rule is one line of text, not a YAML tree, because
// there are thousands of them: they stay small in the binary and readable in a diff.
//
//   memref.subview(variable-index,!dynamic): affine.apply memref.reinterpret_cast(strided) cf.br?
#include "base/buffer.h"
#include "catalog/effects.h"

#include <string.h>

Traits trait_named(Str name) {
    for (size_t i = 0; i < TRAIT_COUNT; i++)
        if (str_is(name, TRAIT_NAMES[i]))
            return (Traits)1 << i;
    return 0;
}

// Reads "(a,!b)" or "(a,=b)" if it is there, and gives what follows.
static const char *read_traits(const char *at, Traits *with, Traits *without) {
    while (*at == '(' || *at == ',') {
        const bool is_negated = at[1] == '!' || at[1] == '=';
        at += 1 + is_negated;
        const size_t length = strcspn(at, ",)");
        *(is_negated ? without : with) |= trait_named((Str){at, length});
        at += length;
    }
    return at + (*at == ')');
}

static const char *read_word(const char *at, Effect *effect) {
    Arena *arena = arena_permanent();
    const Str word = {at, strcspn(at, " (?")};
    Traits traits = 0, inherited = 0;
    at = read_traits(at + word.length, &traits, &inherited);
    const Share share = *at == '?' ? SHARE_SOMETIMES : SHARE_ALWAYS;
    if (str_is(word, "stays"))
        effect->stays = share;
    else if (str_is(word, "fails"))
        effect->fails = share;
    else if (!str_is(word, "goes"))
        VEC_PUSH(arena, &effect->creates,
                 (Creation){effects_op(str_copy(arena, word)), traits, inherited,
                            share == SHARE_ALWAYS});
    return at + strspn(at, "? ");
}

// The name is the op's, or its dialect's with `.*`.
static bool names(Str name, const char *op) {
    const bool is_pattern = name.data[name.length - 1] == '*';
    return !strncmp(name.data, op, name.length - is_pattern) && (is_pattern || !op[name.length]);
}

bool effects_parse(const Yaml *table, const char *op, Effects *effects) {
    const size_t before = effects->count, count = yaml_count(table);
    for (size_t i = 0; i < count; i++) {
        const char *key = table->items[2 * i].text;
        const size_t length = *key == *op || *key == '*' ? strcspn(key, "(") : 0;
        if (!length || !names((Str){key, length}, op))
            continue;
        Effect effect = {0};
        read_traits(key + length, &effect.with, &effect.without);
        for (const char *at = yaml_text(yaml_at(table, i)); at && *at;)
            at = read_word(at, &effect);
        VEC_PUSH(arena_permanent(), effects, effect);
    }
    return effects->count > before;
}

char *effect_condition(Arena *arena, const Effect *effect) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < TRAIT_COUNT; i++)
        if ((effect->with | effect->without) >> i & 1)
            buffer_format(&out, "%s%s%s", out.length ? ", " : "",
                          effect->without >> i & 1 ? "not " : "", TRAIT_NAMES[i]);
    return buffer_text(&out);
}
