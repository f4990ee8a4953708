#include "explain/log_text.h"

#include "base/buffer.h"
#include "base/regex.h"
#include "catalog/releases.h"

#include <stdlib.h>
#include <string.h>

// Colours and links; also colours whose escape byte was lost or spelt out in pasting.
static const char ESCAPE[] =
    "\\x1b(?:\\[[0-?]*[ -/]*[@-~]|\\][^\\a\\x1b\\n]*(?:\\a|\\x1b\\\\)|[(][AB])|"
    "(?:\\^\\[|\\\\(?:033|x1b|u001b|e)|\xE2\x90\x9B|\xEF\xBF\xBD)"
    "\\[[\\d;]*[mK]|\\[(?:0|1|[01];[\\d;]+)m|[\\x00\\x1b]|\\r+$";

// Timestamps and step names of CI systems, then the margins of lit, pytest, ctest and Docker.
static const char PREFIX[] =
    "\\A(?:\xEF\xBB\xBF)?(?:(?:[^\\t]*\\t[^\\t]*\\t)?"
    "\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ])?"
    "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z|[+-]\\d\\d:?\\d\\d)?\\]?:? ?"
    "(?:\\d\\d[OE][ +])?)?(?:##\\[\\w+\\]|# \\| ?|E   +|\\d+: |#\\d+ \\d+\\.\\d+ |> )?";

static Str without_escapes(Arena *arena, Str text) {
    Buffer plain = {.arena = arena};
    const Regex *escape = regex_get(ESCAPE, NULL);
    size_t at = 0;
    for (RegexMatch match; regex_find(escape, text, at, &match);) {
        const size_t start = (size_t)(match.groups[0].data - text.data);
        buffer_add_str(&plain, (Str){text.data + at, start - at});
        at = start + match.groups[0].length;
    }
    buffer_add_str(&plain, (Str){text.data + at, text.length - at});
    return (Str){buffer_text(&plain), plain.length};
}

const Source *log_cleaned(Arena *arena, const Source *log) {
    Arena *scratch = arena_new();
    Buffer clean = {.arena = scratch};
    const Regex *prefix = regex_get(PREFIX, NULL);
    for (Str rest = without_escapes(scratch, span_text(span_whole(log))); rest.length;) {
        const char *end = memchr(rest.data, '\n', rest.length);
        const Str line = {rest.data, end ? (size_t)(end - rest.data) + 1 : rest.length};
        RegexMatch match;
        const size_t skipped = regex_find(prefix, line, 0, &match) ? match.groups[0].length : 0;
        buffer_add_str(&clean, (Str){line.data + skipped, line.length - skipped});
        rest = (Str){rest.data + line.length, rest.length - line.length};
    }
    const Source *source = source_new(arena, log->path, (Str){buffer_text(&clean), clean.length});
    arena_free(scratch);
    return source;
}

int log_release(const Source *log) {
    static const char PATTERN[] =
        "(?|\\b(?:llvm|mlir)-(\\d\\d)/bin/mlir-|\\bmlir-[a-z-]+-(\\d\\d)\\b|"
        "\\blib(?:MLIR|LLVM)(?:\\.so\\.|-)(\\d\\d)\\b)";
    RegexMatch match;
    if (!regex_find(regex_get(PATTERN, NULL), span_text(span_whole(log)), 0, &match))
        return 0;
    const int release = (int)strtol(match.groups[1].data, NULL, 10);
    return release >= RELEASE_OLDEST && release <= RELEASE_LINKED ? release : 0;
}
