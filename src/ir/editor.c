#include "ir/editor.h"

#include "ir/op.h"

#include <ctype.h>
#include <string.h>

// An op in its lines.
typedef struct {
    Span span;
    uint32_t line_start;
    uint32_t line_end;
    const char *indent;
    const char *newline;
    bool starts_line;
    bool ends_line; // nothing but a comment follows it
} Seat;

static const Source *source_of(const Editor *editor) { return editor->lexer->module->span.source; }

static Extent extent_of(Editor *editor, MlirOperation op) {
    const Extent extent = lexer_extent(editor->lexer, op);
    editor->has_failed |= !extent.end;
    return extent.end ? extent : (Extent){0, 0, 1};
}

static Span line_at(const Source *source, uint32_t offset) {
    return source_line_at(source, offset);
}

static Seat seat_of(Editor *editor, MlirOperation op) {
    const Source *source = source_of(editor);
    const Extent extent = extent_of(editor, op);
    const Span span = lexer_span(editor->lexer, extent.first, extent.end);
    const Span first = line_at(source, span.start), last = line_at(source, span.end);
    const size_t blanks = strspn(source->text + first.start, " \t");
    const char *rest = source->text + span.end + strspn(source->text + span.end, " \t");
    return (Seat){span,
                  first.start,
                  last.end,
                  str_copy(editor->arena, (Str){source->text + first.start, blanks}),
                  source->text[first.end] == '\r' ? "\r\n" : "\n",
                  first.start + blanks == span.start,
                  rest == source->text + last.end || text_starts_with(rest, "//")};
}

static void add(Editor *editor, size_t start, size_t end, const char *text) {
    VEC_PUSH(editor->arena, &editor->edits,
             (TextEdit){span_of(source_of(editor), start, end), text});
}

// With `before` and `after` around it, and each line end followed by the seat's indent.
static const char *laid_out(const Editor *editor, const Seat *seat, const char *before,
                            const char *text, const char *after) {
    Buffer buffer = {.arena = editor->arena};
    for (const char *at = text_format(editor->arena, "%s%s%s", before, text, after); *at; at++) {
        if (*at == '\n')
            buffer_format(&buffer, "%s%s", seat->newline, seat->indent);
        else if (*at != '\r')
            buffer_add_char(&buffer, *at);
    }
    return buffer_text(&buffer);
}

const char *editor_name(Editor *editor, MlirValue value) {
    const char *name = lexer_name_of(editor->lexer, value);
    editor->has_failed |= !name;
    return name ? name : "%unnamed";
}

// Where its trailing `loc(...)` starts, or its end.
static size_t end_before_location(const Lexer *lexer, Extent extent) {
    const size_t location = lexer_find(lexer, extent, "loc");
    return location ? location : extent.end;
}

// An allocation names one type, its result's, and last.
const char *editor_type(Editor *editor, MlirValue value) {
    const MlirOperation op = value_definition(value);
    const Extent extent = lexer_extent(editor->lexer, op);
    const Str last = lexer_text(editor->lexer, end_before_location(editor->lexer, extent) - 1);
    if (extent.end && last.data[0] == '!' && !mlirOpResultGetResultNumber(value) &&
        (text_matches("*.alloc*", op_name(op)) || op_is(op, "memref.get_global")) &&
        !mlirOperationGetNumRegions(op))
        return str_copy(editor->arena, last);
    return type_print(editor->arena, mlirValueGetType(value));
}

const char *editor_fresh(Editor *editor, MlirValue like, const char *role) {
    const char *old = lexer_name_of(editor->lexer, like);
    const char *base =
        old && !isdigit((unsigned char)old[1])
            ? text_format(editor->arena, "%.*s_%s", (int)strcspn(old, "#"), old, role)
            : text_format(editor->arena, "%%%s", role);
    const char *name = base;
    for (size_t i = 1;
         map_get(&editor->lexer->names, str_of(name)) || texts_contain(&editor->names, name); i++)
        name = text_format(editor->arena, "%s_%zu", base, i);
    VEC_PUSH(editor->arena, &editor->names, name);
    return name;
}

void editor_reserve_names(const Editor *editor) {
    VEC_EACH(name, &editor->names)
        map_put(&editor->lexer->names, str_of(*name), editor->lexer);
}

const char *editor_quote(Editor *editor, MlirOperation op) {
    const Seat seat = seat_of(editor, op);
    const char *text = source_of(editor)->text;
    Buffer buffer = {.arena = editor->arena};
    for (size_t at = seat.span.start; at < (seat.ends_line ? seat.line_end : seat.span.end); at++) {
        buffer_add_char(&buffer, text[at]);
        if (text[at] == '\n' && text_starts_with(text + at + 1, seat.indent))
            at += strlen(seat.indent);
    }
    return buffer_text(&buffer);
}

// The comment lines above an op stay with it.
void editor_before(Editor *editor, MlirOperation op, const char *text) {
    const Source *source = source_of(editor);
    const Seat seat = seat_of(editor, op);
    uint32_t start = seat.line_start;
    while (seat.starts_line && start > editor->lexer->module->span.start) {
        const Span above = line_at(source, start - 1);
        if (!text_starts_with(str_trim(span_text(above)).data, "//") ||
            !str_trim(span_text(above)).length)
            break;
        start = above.start;
    }
    if (seat.starts_line)
        add(editor, start, start,
            text_format(editor->arena, "%s%s", laid_out(editor, &seat, seat.indent, text, ""),
                        seat.newline));
    else
        add(editor, seat.span.start, seat.span.start, laid_out(editor, &seat, "", text, "\n"));
}

void editor_after(Editor *editor, MlirOperation op, const char *text) {
    const Seat seat = seat_of(editor, op);
    const uint32_t at = seat.ends_line ? seat.line_end : seat.span.end;
    add(editor, at, at, laid_out(editor, &seat, "\n", text, seat.ends_line ? "" : "\n"));
}

void editor_replace(Editor *editor, MlirOperation op, const char *text) {
    const Seat seat = seat_of(editor, op);
    const Extent extent = extent_of(editor, op);
    editor_splice(editor, extent.first, end_before_location(editor->lexer, extent),
                  laid_out(editor, &seat, "", text, ""));
}

void editor_remove(Editor *editor, MlirOperation op) {
    const Seat seat = seat_of(editor, op);
    if (seat.starts_line && seat.ends_line && seat.line_end < editor->lexer->module->span.end)
        add(editor, seat.line_start, seat.line_end + strlen(seat.newline), "");
    else
        add(editor, seat.span.start, seat.span.end, "");
}

void editor_append(Editor *editor, MlirBlock block, const char *text) {
    const MlirOperation terminator = mlirBlockGetTerminator(block);
    if (lexer_extent(editor->lexer, terminator).end) {
        editor_before(editor, terminator, text);
        return;
    }
    MlirOperation last = {NULL};
    EACH_OP(op, block)
        last = op.ptr == terminator.ptr ? last : op;
    editor_after(editor, last, text);
}

void editor_wrap(Editor *editor, MlirOperation first, MlirOperation last, const char *opening,
                 const char *closing) {
    const Source *source = source_of(editor);
    const Seat from = seat_of(editor, first), to = seat_of(editor, last);
    const char *step = strchr(from.indent, '\t') ? "\t" : "  ";
    add(editor, from.span.start, from.span.start,
        laid_out(editor, &from, opening, "\n", from.starts_line ? step : ""));
    for (uint32_t at = from.span.start; at < to.span.end; at++)
        if (source->text[at] == '\n' && !strchr("\r\n", source->text[at + 1]))
            add(editor, at + 1, at + 1, step);
    editor_after(editor, last, closing);
}

void editor_splice(Editor *editor, size_t first, size_t end, const char *text) {
    const Lexeme *lexemes = editor->lexer->lexemes.items;
    add(editor, lexemes[first].start, first < end ? lexemes[end - 1].end : lexemes[first].start,
        text);
}

static bool is_edited(const Editor *editor, uint32_t offset) {
    VEC_EACH(edit, &editor->edits)
        if (edit->span.start <= offset && offset < edit->span.end)
            return true;
    return false;
}

void editor_rename_in(Editor *editor, MlirOperation op, MlirValue value, const char *name) {
    const Extent extent = extent_of(editor, op);
    const char *old = editor_name(editor, value);
    for (size_t at = extent.name; at < extent.end; at++)
        if (lexer_is(editor->lexer, at, old) &&
            !is_edited(editor, editor->lexer->lexemes.items[at].start))
            editor_splice(editor, at, at + 1, name);
}

void editor_rename_uses(Editor *editor, MlirValue value, const char *name) {
    EACH_USER(user, value)
    editor_rename_in(editor, user, value, name);
}
