// The command line. Commands and flags are tables, which the parser and the help both read.
#pragma once

#include "lint/lint.h"
#include "project/policy.h"

typedef struct {
    Request request; // its paths are all the words that are not flags
    Settings settings;
    Policy policy;
    const char *command;
    const char *format;
    const char *form;   // in which a pipeline is printed
    const char *output; // a file that gets the format, while the terminal gets text
    Texts rule_folders;
    const char *tested_folder;
    const char *emit;
    const char *emit_to;
    const char *log;  // for `explain` to start from
    const char *html; // the file that `explain` writes its page to
    double pass_seconds;
    size_t most_mebibytes;
    bool is_interactive;
    bool writes;
    bool writes_unsafe;
    bool builds; // `fix` makes a pipeline for a module that has none
    const char *lowered_op;
    bool wants_help;
} Arguments;

typedef struct {
    const char *name;
    const char *operands; // "[PATH...]"
    const char *summary;
    int (*run)(Arena *arena, const Arguments *arguments);
} Command;

typedef enum {
    FLAG_SWITCH,
    FLAG_TEXT,
    FLAG_CHOICE, // one of the words, between `|`, in the flag's `value`
    FLAG_TEXTS,
    FLAG_COUNT,
    FLAG_INTEGER,
    FLAG_SECONDS,
    FLAG_TARGET
} FlagKind;

typedef struct {
    const char *name;
    char letter;       // or NUL
    const char *value; // its name in the help; NULL for a switch
    FlagKind kind;
    size_t offset;        // of its field in Arguments
    const char *commands; // the commands that take it, between spaces; NULL for all
    const char *help;
} Flag;

// Each ends with an entry whose name is NULL.
extern const Command COMMANDS[];
extern const Flag FLAGS[];

bool flag_is_for(const Flag *flag, const Command *command);

// Reads the words after the command. Gives NULL, or what is wrong.
const char *arguments_parse(Arena *arena, const Command *command, char *const *words,
                            Arguments *arguments);
