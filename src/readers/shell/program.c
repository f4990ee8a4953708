#include "readers/shell/built_on.h"

#include "base/regex.h"
#include "readers/codebase/slips.h"

#include <string.h>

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
