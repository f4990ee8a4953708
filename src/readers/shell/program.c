#include "readers/shell/program.h"

#include "base/regex.h"
#include "readers/codebase/slips.h"
#include "readers/files/paths.h"

#include <ctype.h>
#include <string.h>

static bool is_wrapping(const char *word, const char *name, bool is_first) {
    return text_equal(name, "not") || tools_list("wrappers", name) || *word == '-' ||
           strchr(word, '=') || (!is_first && isdigit((unsigned char)*word) && !strchr(word, '/'));
}

static bool is_pass_flag(Arena *arena, const Word *word) {
    RegexMatch flag;
    if (!regex_find(regex_get("\\A--?([\\w-]+)", NULL), word->value.text, 0, &flag))
        return false;
    const char *name = str_copy(arena, flag.groups[1]);
    return text_equal(name, "pass-pipeline") ||
           names_a_pass(arena, codebase_of(word->span.source->path), name);
}

// The last optimiser before a pass, or 0. `bazel build //:acme-opt` runs none.
static size_t launched_at(Arena *arena, const Words *words, size_t launcher) {
    size_t tool = 0;
    for (size_t at = launcher + 1; at < words->count; at++) {
        const char *word = words->items[at].value.text.data;
        if (tool && is_pass_flag(arena, &words->items[at]))
            return tool;
        tool =
            *word != '-' && !strchr(word, '=') && is_optimizer(tool_name(arena, word)) ? at : tool;
    }
    return 0;
}

static bool is_used_as_optimizer(Arena *arena, const Words *words, size_t tool, const char *name) {
    if (!tools_list("possible-optimizers", name) || tools_list("other-optimizers", name))
        return false;
    bool has_module = false, has_pass = false;
    for (size_t at = tool + 1; at < words->count; at++)
        has_module |= path_has_extension(words->items[at].value.text.data, ".mlir");
    for (size_t at = tool + 1; has_module && at < words->count; at++)
        has_pass |= is_pass_flag(arena, &words->items[at]);
    return has_pass;
}

Program program_of(Arena *arena, const ShellCommand *command) {
    const Words *words = &command->words;
    Program program = {.may_fail = command->may_fail};
    for (; program.at < words->count; program.at++) {
        const char *word = words->items[program.at].value.text.data, *name = tool_name(arena, word);
        program.may_fail |= text_equal(name, "not");
        if (is_wrapping(word, name, !program.at))
            continue;
        program.is_optimizer =
            is_optimizer(name) || is_used_as_optimizer(arena, words, program.at, name);
        const bool may_launch =
            (*word == UNKNOWN_MARK && !strchr(word, '/')) || tools_list("launchers", name);
        const size_t tool =
            may_launch && !program.is_optimizer ? launched_at(arena, words, program.at) : 0;
        return tool ? (Program){tool, program.may_fail, .is_optimizer = true, .is_launched = true}
                    : program;
    }
    return program;
}

static bool is_mlirs_flag(Arena *arena, const Codebase *codebase, const PassFlag *flag) {
    const char *name = str_copy(arena, flag->name.text);
    if (text_equal(name, "p"))
        return regex_test("\\A\\s*(builtin\\.module|any)\\(", str_copy(arena, flag->value.text));
    return text_equal(name, "pass-pipeline") || names_a_pass(arena, codebase, name);
}

bool is_built_on_mlir(Arena *arena, const Invocation *invocation) {
    const char *tool = invocation->own_tool;
    if (!tool || strstr(tool, "mlir"))
        return true;
    const Codebase *codebase = codebase_of(invocation->span.source->path);
    if (texts_contain(&codebase->tools, tool) ||
        regex_test("\\s--?mlir-(print|disable|elide|timing|pass)",
                   str_copy(arena, span_text(invocation->span))))
        return true;
    VEC_EACH(flag, &invocation->passes)
        if (is_mlirs_flag(arena, codebase, flag))
            return true;
    return false;
}
