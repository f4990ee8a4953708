#include "cli/arguments.h"

#include "catalog/releases.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

bool flag_is_for(const Flag *flag, const Command *command) {
    const size_t length = strlen(command->name);
    for (const char *at = flag->commands; at && (at = strstr(at + 1, command->name));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return !flag->commands;
}

static const char *store_number(Arena *arena, const Flag *flag, const char *value, void *field) {
    char *end = NULL;
    const double number = strtod(value, &end);
    const bool is_valid = end != value && !*end && number > 0 && number <= 1e6;
    if (is_valid && flag->kind == FLAG_SECONDS)
        *(double *)field = number;
    else if (!is_valid || number != (double)(int)number)
        return text_format(arena, "`--%s` takes a positive number, not `%s`", flag->name, value);
    else if (flag->kind == FLAG_COUNT)
        *(size_t *)field = (size_t)number;
    else
        *(int *)field = (int)number;
    return NULL;
}

static const char *store_choice(Arena *arena, const Flag *flag, const char *value, void *field) {
    if (strchr(value, '|') ||
        !strstr(text_format(arena, "|%s|", flag->value), text_format(arena, "|%s|", value)))
        return text_format(arena, "`--%s` takes %s, not `%s`", flag->name, flag->value, value);
    *(const char **)field = value;
    return NULL;
}

static const char *store(Arena *arena, const Flag *flag, const char *value, Arguments *arguments) {
    void *field = (char *)arguments + flag->offset;
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return NULL;
    case FLAG_TEXT:
        *(const char **)field = value;
        return NULL;
    case FLAG_CHOICE:
        return store_choice(arena, flag, value, field);
    case FLAG_TEXTS:
        VEC_PUSH(arena, (Texts *)field, value);
        return NULL;
    case FLAG_TARGET:
        return target_parse(value, field) ? NULL
                                          : text_format(arena, "`--%s` takes %s, not `%s`",
                                                        flag->name, flag->value, value);
    default:
        return store_number(arena, flag, value, field);
    }
}

// Finds the flag that a word names, and the value that is joined to it.
static const Flag *find_flag(const Command *command, const char *word, const char **value) {
    const bool is_long = word[1] == '-';
    const Str name = {word + 2, strcspn(word + 2, "=")};
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (!flag_is_for(flag, command) ||
            (is_long ? !str_is(name, flag->name) : word[1] != flag->letter))
            continue;
        const char *rest = is_long ? name.data + name.length : word + 2;
        *value = *rest ? rest + (*rest == '=') : NULL;
        return flag;
    }
    return NULL;
}

static const char *unknown_flag(Arena *arena, const Command *command, const char *word) {
    const char *name = str_copy(arena, (Str){word, strcspn(word, "=")}), *hint = "";
    for (const Flag *flag = FLAGS; flag->name; flag++)
        if (flag_is_for(flag, command) && text_distance(name + strspn(name, "-"), flag->name) <= 2)
            hint = text_format(arena, "; did you mean `--%s`?", flag->name);
    return text_format(arena, "`%s` has no flag `%s`%s", command->name, name, hint);
}

static size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

const char *arguments_parse(Arena *arena, const Command *command, char *const *words,
                            Arguments *arguments) {
    *arguments = (Arguments){.command = command->name,
                             .format = "text",
                             .settings = {.jobs = core_count(), .is_ignored = policy_ignores}};
    for (bool takes_flags = true; *words; words++) {
        const char *word = *words, *value = NULL;
        if (takes_flags && text_equal(word, "--")) {
            takes_flags = false;
            continue;
        }
        if (!takes_flags || word[0] != '-' || !word[1]) {
            VEC_PUSH(arena, &arguments->request.paths, word);
            continue;
        }
        const Flag *flag = find_flag(command, word, &value);
        if (!flag || (value && flag->kind == FLAG_SWITCH))
            return flag ? text_format(arena, "`--%s` takes no value", flag->name)
                        : unknown_flag(arena, command, word);
        if (flag->kind != FLAG_SWITCH && !value && !(value = *++words))
            return text_format(arena, "`--%s` needs a value: %s", flag->name, flag->value);
        const char *problem = store(arena, flag, value, arguments);
        if (problem)
            return problem;
    }
    arguments->request.jobs = arguments->settings.jobs;
    const int release = arguments->request.release;
    if (release && (release < RELEASE_OLDEST || release > RELEASE_LINKED))
        return text_format(arena, "`--mlir` takes a release from %d to %d, not %d", RELEASE_OLDEST,
                           RELEASE_LINKED, release);
    return NULL;
}
