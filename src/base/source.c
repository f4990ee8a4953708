#include "base/source.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Source *adopt(Arena *arena, const char *path, const char *text, size_t length) {
    VEC(uint32_t) lines = {0};
    VEC_PUSH(arena, &lines, 0);
    for (const char *at = text; (at = memchr(at, '\n', length - (size_t)(at - text))); at++)
        VEC_PUSH(arena, &lines, (uint32_t)(at - text) + 1);
    Source *source = NEW(arena, Source);
    *source = (Source){text_copy(arena, path), text, length, lines.items, lines.count};
    return source;
}

const Source *source_new(Arena *arena, const char *path, Str text) {
    return adopt(arena, path, str_copy(arena, text), text.length);
}

// Gives 0 or an errno. A regular file gets a buffer of its size, so a large one is held once.
static int read_all(int file, Buffer *buffer) {
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        if (status.st_size > SOURCE_MOST_BYTES)
            return EFBIG;
        buffer->capacity = (size_t)status.st_size + 1;
        buffer->data = NEW_ARRAY(buffer->arena, char, buffer->capacity);
    }
    char block[1 << 14];
    for (ssize_t got; (got = read(file, block, sizeof block)) != 0;) {
        if (got < 0 && errno != EINTR)
            return errno;
        if (got > 0)
            buffer_add_str(buffer, (Str){block, (size_t)got});
        if (buffer->length > SOURCE_MOST_BYTES)
            return EFBIG;
    }
    return 0;
}

const char *source_failure(int error) {
    if (error == ELOOP)
        return "it is a loop of symbolic links";
    return error == EFBIG ? "it is larger than the limit of 1 GiB" : strerror(error);
}

const Source *source_read(Arena *arena, const char *path, const char **reason) {
    const bool is_stdin = text_equal(path, "-");
    const int file = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    Buffer buffer = {.arena = arena};
    const int error = file < 0 ? errno : read_all(file, &buffer);
    if (file >= 0 && !is_stdin)
        close(file);
    if (error) {
        *reason = source_failure(error);
        return NULL;
    }
    return adopt(arena, is_stdin ? "<stdin>" : path, buffer_text(&buffer), buffer.length);
}

const Source *source_read_plain(Arena *arena, const char *path, const char **reason) {
    struct stat status;
    if (!text_equal(path, "-") && (stat(path, &status) != 0 || S_ISREG(status.st_mode)))
        return source_read(arena, path, reason);
    *reason = "it is not a plain file";
    return NULL;
}

bool source_is_utf16(const Source *source) {
    return text_starts_with(source->text, "\xFF\xFE") || text_starts_with(source->text, "\xFE\xFF");
}

uint32_t source_line_number(const Source *source, uint32_t offset) {
    size_t low = 0, high = source->line_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(source->lines[middle] <= offset ? &low : &high) = middle;
    }
    return (uint32_t)low + 1;
}

Position source_position(const Source *source, uint32_t offset) {
    Position position = {source_line_number(source, offset), 1};
    const size_t start = source->lines[position.line - 1];
    const bool has_mark = start == 0 && text_starts_with(source->text, "\xEF\xBB\xBF");
    for (size_t at = has_mark ? 3 : start; at < offset && at < source->length; at++)
        position.column += (source->text[at] & 0xC0) != 0x80;
    return position;
}

Span source_line(const Source *source, uint32_t line) {
    if (line == 0 || line > source->line_count)
        return span_of(source, source->length, source->length);
    const size_t start = source->lines[line - 1];
    size_t end = line < source->line_count ? source->lines[line] - 1 : source->length;
    if (end > start && source->text[end - 1] == '\r')
        end--;
    return span_of(source, start, end);
}

Span source_line_at(const Source *source, uint32_t offset) {
    return source_line(source, source_line_number(source, offset));
}

static int compare_edits(const void *left, const void *right) {
    const TextEdit *a = *(const TextEdit *const *)left, *b = *(const TextEdit *const *)right;
    const int order = strcmp(a->span.source->path, b->span.source->path);
    if (order)
        return order;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end < b->span.end ? -1 : 1;
    return (a > b) - (a < b);
}

TextEdits edits_in_order(Arena *arena, const TextEdits *edits) {
    const TextEdit **order = NEW_ARRAY(arena, const TextEdit *, edits->count);
    for (size_t i = 0; i < edits->count; i++)
        order[i] = &edits->items[i];
    qsort((void *)order, edits->count, sizeof(const TextEdit *), compare_edits);
    TextEdits sorted = {0};
    for (size_t i = 0; i < edits->count; i++)
        VEC_PUSH(arena, &sorted, *order[i]);
    return sorted;
}

const Source *source_edited(Arena *arena, const Source *source, const TextEdits *edits) {
    TextEdits own = {0}; // one file may have been read by several paths
    VEC_EACH(edit, edits)
        VEC_PUSH(arena, &own,
                 (TextEdit){span_of(source, edit->span.start, edit->span.end), edit->replacement});
    own = edits_in_order(arena, &own);
    Buffer buffer = {.arena = arena};
    size_t done = 0;
    VEC_EACH(edit, &own) {
        if (edit->span.start < done)
            continue;
        buffer_add_str(&buffer, (Str){source->text + done, edit->span.start - done});
        buffer_add(&buffer, edit->replacement);
        done = edit->span.end;
    }
    buffer_add_str(&buffer, (Str){source->text + done, source->length - done});
    return adopt(arena, source->path, buffer_text(&buffer), buffer.length);
}

Span span_of(const Source *source, size_t start, size_t end) {
    return (Span){source, (uint32_t)start, (uint32_t)end};
}

Span span_whole(const Source *source) { return span_of(source, 0, source->length); }

Str span_text(Span span) {
    return span.source ? (Str){span.source->text + span.start, span.end - span.start} : str_of("");
}
