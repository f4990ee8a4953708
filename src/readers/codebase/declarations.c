// A row is a byte for its kind, one for the number of its fields, and then each field with a NUL.
#include "readers/codebase/declarations.h"

#include "base/map.h"
#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/shell/flags.h"

#include <string.h>

void rows_add(Buffer *rows, Row row) {
    size_t count = ROW_MOST_FIELDS;
    while (count && !row.fields[count - 1])
        count--;
    buffer_add_char(rows, (char)row.kind);
    buffer_add_char(rows, (char)count);
    for (size_t i = 0; i < count; i++) {
        buffer_add(rows, row.fields[i] ? row.fields[i] : "");
        buffer_add_char(rows, '\0');
    }
}

bool rows_take(Str *rows, Row *row) {
    if (rows->length < 2 || (unsigned char)rows->data[1] > ROW_MOST_FIELDS)
        return false;
    const char *at = rows->data + 2, *const end = rows->data + rows->length;
    *row = (Row){.kind = (RowKind)rows->data[0]};
    for (size_t i = 0; i < (size_t)rows->data[1]; i++) {
        const char *last = memchr(at, '\0', (size_t)(end - at));
        if (!last)
            return false;
        row->fields[i] = *at ? at : NULL;
        at = last + 1;
    }
    *rows = (Str){at, (size_t)(end - at)};
    return true;
}

void rows_add_namespaces(Buffer *rows, const char *path) {
    for (size_t length; path && (length = strcspn(path += strspn(path, ":"), ":{(<; \t\r\n"));
         path += length)
        rows_add(rows, (Row){ROW_NAMESPACE, {str_copy(rows->arena, (Str){path, length})}});
}

const char *rows_line(const Buffer *rows, Span span) {
    return text_format(rows->arena, "%u", source_line_number(span.source, span.start));
}

const char *declared_string(Arena *arena, const Token **at) {
    Buffer text = {.arena = arena};
    if ((*at)->kind != TOKEN_STRING)
        return NULL;
    for (; (*at)->kind == TOKEN_STRING; ++*at) {
        const Str quoted = span_text((*at)->span);
        buffer_add_str(&text, (Str){quoted.data + 1, quoted.length < 2 ? 0 : quoted.length - 2});
    }
    return buffer_text(&text);
}

static void read_words(Buffer *rows, const Source *source) {
    static const char LETTERS[] =
        "abcdefghijklmnopqrstuvwxyz-_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char USE[] = "parsePassPipeline(";
    Map seen = {.arena = rows->arena};
    for (const char *at = source->text; (at = strchr(at, '"'));) {
        const Str word = {at + 1, strspn(at + 1, LETTERS)};
        const bool is_use =
            at - source->text >= (ptrdiff_t)strlen(USE) && text_starts_with(at - strlen(USE), USE);
        at += 1 + word.length;
        if (!word.length || *at != '"' || is_use || map_get(&seen, word))
            continue;
        map_put(&seen, word, source);
        rows_add(rows, (Row){ROW_WORD, {str_copy(rows->arena, word)}});
    }
}

static void read_build_file(Buffer *rows, const Source *source) {
    const Regex *target =
        regex_get("(?:^\\s*add_\\w+\\(\\s*|\\bname = \")([\\w-]+[-_]opt)[\\s\")]", NULL);
    const Str text = span_text(span_whole(source));
    RegexMatch match;
    if (!strstr(source->text, "-opt") && !strstr(source->text, "_opt"))
        return;
    for (size_t at = 0; regex_find(target, text, at, &match);) {
        at = span_around(source, match.groups[0]).end;
        rows_add(rows, (Row){ROW_TOOL, {str_copy(rows->arena, match.groups[1])}});
    }
    if (regex_test("\\w-opt[\"']? *= *[\"']?[\\w.]+:\\w", source->text))
        rows_add(rows, (Row){.kind = ROW_SCRIPT_TOOL});
}

Str declarations_read(Arena *arena, const Source *source) {
    Buffer rows = {.arena = arena};
    if (tools_list("project-files", path_name(source->path))) {
        read_build_file(&rows, source);
    } else {
        if (path_has_extension(source->path, ".td"))
            tablegen_read(&rows, source);
        else
            registrations_read(&rows, source);
        read_words(&rows, source);
    }
    return (Str){buffer_text(&rows), rows.length};
}
