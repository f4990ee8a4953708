// Every command and flag.
#include "cli/commands.h"

#define FIELD(name) offsetof(Arguments, name)

// clang-format off
const Command COMMANDS[] = {
    {"check", "[PATH...]", "Report faults in modules and pipelines", command_check},
    {"fix", "[PATH...]", "Print a verified repair as a diff, or build a pipeline from nothing", command_fix},
    {"rule", "[ID...]", "List the rules, describe one, or run their examples", command_rule},
    {"verify", "[PATH...]", "Lower, compile and run, and say how far that got", command_verify},
    {NULL, NULL, NULL, NULL},
};

const Flag FLAGS[] = {
    {"pipeline", 'p', "PIPELINE", FLAG_TEXT, FIELD(request.pipeline), " check fix verify explain ",
     "A textual pipeline, mlir-opt flags, a file, or the name of a built-in pipeline"},
    {"target", 0, "cpu|nvvm|rocdl|none", FLAG_TARGET, FIELD(request.target), " check fix verify explain ",
     "What must be left at the end (default: inferred from the pipeline)"},
    {"entry", 0, "NAME", FLAG_TEXT, FIELD(request.entry), " check fix verify explain ",
     "The function to run (default: main, if it takes no arguments)"},
    {"static", 0, NULL, FLAG_SWITCH, FIELD(settings.is_static), " check ",
     "Run no pass, and predict the lowering from the catalog"},
    {"chip", 0, "NAME", FLAG_TEXT, FIELD(settings.chip), " fix ",
     "The GPU to build a pipeline for, such as sm_90 or gfx942 (default: sm_80 or gfx90a)"},
    {"minimize", 0, NULL, FLAG_SWITCH, FIELD(settings.minimizes), " fix ",
     "Also take out the passes that do nothing for these inputs"},
    {"timeout", 0, "SECONDS", FLAG_SECONDS, FIELD(settings.timeout), " check fix explain ",
     "How long to search for a cause or a repair (default: 10)"},
    {"no-run", 0, NULL, FLAG_SWITCH, FIELD(settings.no_run), " fix verify ",
     "Stop at `compiles`, and run no program"},
    {"format", 0, "text|concise|json|github|gitlab|junit|sarif", FLAG_CHOICE, FIELD(format), " check fix verify explain ",
     "How to print the findings (default: text)"},
    {"output", 'o', "FILE", FLAG_TEXT, FIELD(output), " check fix verify ",
     "Write that format to a file, and print text"},
    {"config", 0, "FILE", FLAG_TEXT, FIELD(policy.config), " check fix verify explain doctor ",
     "Use this configuration instead of the nearest passlint.yaml"},
    {"no-config", 0, NULL, FLAG_SWITCH, FIELD(policy.no_config), " check fix verify explain doctor ",
     "Use no configuration"},
    {"enable", 0, "RULE", FLAG_TEXTS, FIELD(policy.enabled), " check fix verify explain ",
     "Turn a rule on; may be repeated, and may hold a *"},
    {"disable", 0, "RULE", FLAG_TEXTS, FIELD(policy.disabled), " check fix verify explain ",
     "Turn a rule off; may be repeated, and may hold a *"},
    {"deny-warnings", 0, NULL, FLAG_SWITCH, FIELD(policy.denies_warnings), " check verify ",
     "Exit with 1 on a warning too"},
    {"baseline", 0, "FILE", FLAG_TEXT, FIELD(policy.baseline), " check verify ",
     "Leave out the findings that this file holds"},
    {"update-baseline", 0, NULL, FLAG_SWITCH, FIELD(policy.updates_baseline), " check verify ",
     "Accept the present findings, and write them to the baseline"},
    {"jobs", 'j', "N", FLAG_COUNT, FIELD(settings.jobs), " check fix verify explain ",
     "How many processes work at once (default: one for each core)"},
    {"shard", 0, "K/N", FLAG_TEXT, FIELD(request.shard), " check fix verify ",
     "Take only the Kth of N shares of the files"},
    {"changed", 0, NULL, FLAG_SWITCH, FIELD(request.is_changed), " check fix ",
     "The paths are changed files: check them, and the specs that use them"},
    {"rules", 0, "DIR", FLAG_TEXTS, FIELD(rule_folders), " check fix verify explain rule ",
     "Also use the rules in this folder"},
    {"test", 0, "DIR", FLAG_TEXT, FIELD(tested_folder), " rule ",
     "Run the examples of the rules in this folder"},
    {"help", 'h', NULL, FLAG_SWITCH, FIELD(wants_help), NULL, "Show this help"},
    {NULL, 0, NULL, FLAG_SWITCH, 0, NULL, NULL},
};
// clang-format on
