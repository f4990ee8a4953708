#include "cli/commands.h"
#include "cli/help.h"
#include "cli/jobs.h"
#include "lint/team_rules.h"

#include <llvm/Config/llvm-config.h>

static int refuse(const char *problem, const char *command) {
    fprintf(stderr, "error: %s\nTry `passlint %s%s--help`.\n", problem, command,
            *command ? " " : "");
    return EXIT_TROUBLE;
}

static int run(Arena *arena, const Command *command, char *const *words) {
    Arguments arguments;
    const char *problem = arguments_parse(arena, command, words, &arguments);
    if (problem)
        return refuse(problem, command->name);
    Report report = {.diagnostics.arena = arena};
    VEC_EACH(folder, &arguments.rule_folders)
        team_rules_load(*folder, &report.diagnostics);
    if (report.diagnostics.count)
        return jobs_conclude(&arguments, &report);
    if (!arguments.wants_help)
        return command->run(arena, &arguments);
    help_print_command(arena, command, stdout);
    return EXIT_CLEAN;
}

int main(int count, char **words) {
    Arena *arena = arena_permanent();
    const char *name = count > 1 ? words[1] : NULL, *hint = "";
    if (!name || text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help")) {
        help_print(name ? stdout : stderr);
        return name ? EXIT_CLEAN : EXIT_TROUBLE;
    }
    if (text_equal(name, "--version") || text_equal(name, "-V")) {
        printf("passlint %s (MLIR %s)\n", PASSLINT_VERSION, LLVM_VERSION_STRING);
        return EXIT_CLEAN;
    }
    for (const Command *command = COMMANDS; command->name; command++) {
        if (text_equal(name, command->name))
            return run(arena, command, words + 2);
        if (text_distance(name, command->name) <= 2)
            hint = text_format(arena, "; did you mean `%s`?", command->name);
    }
    return refuse(text_format(arena, "there is no command `%s`%s", name, hint), "");
}
