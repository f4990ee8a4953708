#include "ir/generic_text.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Debug information can expand without bound, and no rule reads it.
enum { MOST_DEPTH = 256, MOST_EXPANDED_BYTES = 1 << 16, MOST_LOCATIONS_FOLLOWED = 256 };

// `<` and `>` also compare, and `>` ends an arrow. So only a `<` on top of the stack is closed by
// `>`, and another bracket's end drops those that never were.
const char *generic_scan(const char *at, const char *stops) {
    char open[MOST_DEPTH];
    size_t depth = 0;
    while (*at && (depth || !(strchr(stops, *at) || (*at == ' ' && !strncmp(at, " loc(", 5))))) {
        if (*at == '"' || (at[0] == '-' && at[1] == '>')) {
            at = *at == '"' ? text_past_string(at) : at + 2;
            continue;
        }
        if (strchr(")]}", *at)) {
            while (depth && open[depth - 1] == '<')
                depth--;
            if (!depth--)
                break;
        } else if (*at == '>' && depth && open[depth - 1] == '<') {
            depth--;
        } else if (strchr("([{<", *at) && depth < MOST_DEPTH) {
            open[depth++] = *at;
        }
        at++;
    }
    return at;
}

static Str alias_at(const char *at) {
    size_t length = 1;
    while (isalnum((unsigned char)at[length]) || (at[length] && strchr("_$.-", at[length])))
        length++;
    return (Str){at, length};
}

Map generic_aliases(Arena *arena, const char *text) {
    Map aliases = {.arena = arena};
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const Str name = alias_at(line);
        if (!strchr("#!", *line) || strncmp(line + name.length, " = ", 3) != 0)
            continue;
        const char *start = line + name.length + 3;
        const Str value = {start, (size_t)(generic_scan(start, "\n") - start)};
        map_put(&aliases, name, arena_copy(arena, &value, 1, sizeof value));
    }
    return aliases;
}

static const Str *meaning_at(const Map *aliases, const char *at) {
    return *at == '#' || *at == '!' ? map_get(aliases, alias_at(at)) : NULL;
}

static void expand(Buffer *out, const Map *aliases, Str text, size_t depth) {
    const char *end = text.data + text.length;
    for (const char *at = text.data; at < end && out->length < MOST_EXPANDED_BYTES;) {
        const Str *meaning = depth < MOST_DEPTH ? meaning_at(aliases, at) : NULL;
        const char *next = *at == '"' ? text_past_string(at) : at + 1;
        if (meaning)
            expand(out, aliases, *meaning, depth + 1);
        else
            buffer_add_str(out, (Str){at, (size_t)(next - at)});
        at = meaning ? at + alias_at(at).length : next;
    }
}

const char *generic_expand(Arena *arena, const Map *aliases, Str text) {
    Buffer out = {.arena = arena};
    expand(&out, aliases, text, 0);
    return buffer_text(&out);
}

static void find_place(const Map *aliases, Str text, GenericPlace *place, size_t *budget) {
    const char *end = text.data + text.length;
    for (const char *at = text.data; at < end && !place->position.line; at++) {
        const Str *meaning = meaning_at(aliases, at);
        if (meaning && *budget) {
            --*budget;
            find_place(aliases, *meaning, place, budget);
        } else if (*at == '<') { // the metadata of a fused location
            at = generic_scan(at + 1, ">");
        } else if (*at == '"') {
            const char *after = text_past_string(at);
            char *rest = NULL;
            if (*after == ':')
                place->position.line = (uint32_t)strtoul(after + 1, &rest, 10);
            else if (!place->name.data && after - at >= 2)
                place->name = (Str){at + 1, (size_t)(after - at - 2)};
            if (rest && *rest == ':')
                place->position.column = (uint32_t)strtoul(rest + 1, NULL, 10);
            at = after - 1;
        }
    }
}

GenericPlace generic_place(const Map *aliases, Str location) {
    GenericPlace place = {0};
    size_t budget = MOST_LOCATIONS_FOLLOWED;
    find_place(aliases, location, &place, &budget);
    return place;
}
