#include "catalog/releases.h"

#include "base/embedded.h"

#include <stdlib.h>

enum { RELEASE_LIMIT = 64 };

Releases releases_parse(const char *text) {
    Releases releases = 0;
    while (text && *text) {
        char *end;
        const long first = strtol(text, &end, 10);
        const long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
        for (long release = first; release > 0 && release <= last && release < RELEASE_LIMIT;
             release++)
            releases |= (Releases)1 << release;
        text = *end == ',' ? end + 1 : NULL;
    }
    return releases;
}

int release_unpackaged(void) {
    static int release;
    if (!release) {
        const Yaml *entry = yaml_get(embedded_yaml("rules/passes/history.yaml"), "unpackaged");
        release = releases_first(releases_parse(yaml_get_text(entry, "release")));
    }
    return release;
}

Releases releases_bridged(Releases releases) {
    return releases | ((releases << 1) & (releases >> 1) & ((Releases)1 << release_unpackaged()));
}

bool releases_have(Releases releases, int release) {
    return release > 0 && release < RELEASE_LIMIT && (releases >> release & 1);
}

int releases_first(Releases releases) { return releases ? __builtin_ctzll(releases) : 0; }

int releases_last(Releases releases) {
    return releases ? RELEASE_LIMIT - 1 - __builtin_clzll(releases) : 0;
}

const char *releases_describe(Arena *arena, Releases releases) {
    Texts runs = {0};
    for (int first = 1; first < RELEASE_LIMIT; first++) {
        if (!releases_have(releases, first) || releases_have(releases, first - 1))
            continue;
        int last = first;
        while (releases_have(releases, last + 1))
            last++;
        VEC_PUSH(arena, &runs,
                 first == last ? text_format(arena, "%d", first)
                               : text_format(arena, "%d to %d", first, last));
    }
    return texts_join(arena, &runs, ", ");
}
