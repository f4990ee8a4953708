// `passlint generate`.
#include "cli/generate.h"

#include "cli/commands.h"
#include "report/style.h"

#include <string.h>

static const struct {
    const char *name;
    Generator *generator;
} GENERATORS[] = {
    {"man", generate_man_page},       {"bash", generate_bash_completion},
    {"zsh", generate_zsh_completion}, {"fish", generate_fish_completion},
    {"rules", generate_rule_manual},
};

const char *generate_escaped(Arena *arena, const char *text, const char *characters,
                             const char *before, const char *after) {
    Buffer escaped = {.arena = arena};
    for (; *text; text++) {
        const bool is_special = strchr(characters, *text);
        buffer_format(&escaped, "%s%c%s", is_special ? before : "", *text, is_special ? after : "");
    }
    return buffer_text(&escaped);
}

int command_generate(Arena *arena, const Arguments *arguments) {
    const Texts *words = &arguments->request.paths;
    Texts names = {0};
    for (size_t i = 0; i < COUNT_OF(GENERATORS); i++) {
        VEC_PUSH(arena, &names, GENERATORS[i].name);
        if (words->count != 1 || !text_equal(words->items[0], GENERATORS[i].name))
            continue;
        Page page = page_plain(arena);
        GENERATORS[i].generator(&page.buffer);
        return page_flush(&page, stdout) ? EXIT_CLEAN : EXIT_TROUBLE;
    }
    fprintf(stderr, "error: `generate` takes one of %s\n", texts_quoted(arena, &names, "or"));
    return EXIT_TROUBLE;
}
