// Every new text is first written in full beside its file. Only then are they renamed into place,
// with signals held back and the old files locked against another passlint.
#include "readers/writing/commit.h"

#include "base/draft.h"
#include "readers/files/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static bool have_same_text(const Source *left, const Source *right) {
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

static bool are_one_file(Arena *arena, const Source *left, const Source *right) {
    return left == right ||
           (have_same_text(left, right) &&
            text_equal(path_identity(arena, left->path), path_identity(arena, right->path)));
}

static bool edits_touch(const TextEdit *left, const TextEdit *right) {
    return left->span.start == right->span.start ||
           (left->span.start < right->span.end && right->span.start < left->span.end);
}

bool edits_merge(Arena *arena, TextEdits *all, const TextEdits *more) {
    const size_t count = all->count;
    VEC_EACH(edit, more) {
        bool is_known = false;
        for (const TextEdit *old = all->items; old && old < all->items + count; old++) {
            if (!edits_touch(old, edit) ||
                !are_one_file(arena, old->span.source, edit->span.source))
                continue;
            is_known = old->span.start == edit->span.start && old->span.end == edit->span.end &&
                       text_equal(old->replacement, edit->replacement);
            if (is_known)
                break;
            all->count = count;
            return false;
        }
        if (!is_known)
            VEC_PUSH(arena, all, *edit);
    }
    return true;
}

TextEdit edit_between(Arena *arena, Span before, Span after) {
    const Str old = span_text(before), text = span_text(after);
    size_t head = 0, tail = 0;
    const size_t shorter = old.length < text.length ? old.length : text.length;
    while (head < shorter && old.data[head] == text.data[head])
        head++;
    while (head + tail < shorter &&
           old.data[old.length - tail - 1] == text.data[text.length - tail - 1])
        tail++;
    return (TextEdit){span_of(before.source, before.start + head, before.end - tail),
                      str_copy(arena, (Str){text.data + head, text.length - head - tail})};
}

static int compare_changes(const void *left, const void *right) {
    return strcmp(((const FileChange *)left)->before->path,
                  ((const FileChange *)right)->before->path);
}

FileChanges changes_from(Arena *arena, const TextEdits *edits) {
    FileChanges changes = {0};
    Map by_file = {.arena = arena};
    VEC_EACH(edit, edits) {
        const Str identity = str_of(path_identity(arena, edit->span.source->path));
        TextEdits *own = map_get(&by_file, identity);
        if (!own) {
            map_put(&by_file, identity, own = NEW(arena, TextEdits));
            VEC_PUSH(arena, &changes, (FileChange){.before = edit->span.source});
        }
        VEC_PUSH(arena, own, *edit);
    }
    VEC_EACH(change, &changes)
        change->after =
            source_edited(arena, change->before,
                          map_get(&by_file, str_of(path_identity(arena, change->before->path))));
    if (changes.items)
        qsort(changes.items, changes.count, sizeof *changes.items, compare_changes);
    return changes;
}

bool change_is_writable(const FileChange *change) { return path_is_on_disk(change->before->path); }

typedef struct {
    const FileChange *change;
    FileDraft draft;
    int lock; // the old file, open; or -1
} Entry;

typedef VEC(Entry) Entries;

// Like the functions below, it gives NULL or the reason why not.
static const char *prepare(Arena *arena, Entry *entry) {
    if (!path_is_file(entry->draft.path))
        return "it is no longer there, or is not a plain file";
    entry->lock = open(entry->draft.path, O_RDWR | O_CLOEXEC);
    if (entry->lock < 0)
        return strerror(errno);
    if (flock(entry->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return "another process is writing it";
    return draft_write(arena, &entry->draft, span_text(span_whole(entry->change->after)));
}

static const char *confirm_unchanged(Arena *arena, Entry *entry) {
    const char *reason = NULL;
    const Source *now = source_read(arena, entry->draft.path, &reason);
    if (now && !have_same_text(now, entry->change->before))
        return "it has changed since passlint read it";
    return reason;
}

static const char *install(Arena *arena, Entry *entry) {
    (void)arena;
    return draft_install(&entry->draft);
}

// Gives how many entries came through.
static size_t for_all(Arena *arena, const Entries *entries, const char *(*action)(Arena *, Entry *),
                      Diagnostics *errors) {
    for (size_t i = 0; i < entries->count; i++) {
        const char *reason = action(arena, &entries->items[i]);
        if (!reason)
            continue;
        Diagnostic *error = diagnostic_bad_input(errors, (Span){0}, "cannot write `%s`: %s",
                                                 entries->items[i].change->before->path, reason);
        VEC_PUSH(errors->arena, &error->notes, "no file was changed");
        return i;
    }
    return entries->count;
}

static void take_back(Arena *arena, Entry *entry, Diagnostics *errors) {
    if (draft_write(arena, &entry->draft, span_text(span_whole(entry->change->before))) ||
        install(arena, entry))
        VEC_LAST(errors)->notes.items[0] =
            text_format(errors->arena, "`%s` was changed, and could not be put back",
                        entry->change->before->path);
}

static bool commit(Arena *arena, const Entries *entries, Diagnostics *errors) {
    if (for_all(arena, entries, prepare, errors) < entries->count ||
        for_all(arena, entries, confirm_unchanged, errors) < entries->count)
        return false;
    const size_t installed = for_all(arena, entries, install, errors);
    for (size_t i = 0; installed < entries->count && i < installed; i++)
        take_back(arena, &entries->items[i], errors);
    return installed == entries->count;
}

bool changes_commit(Arena *arena, const FileChanges *changes, Diagnostics *errors) {
    Entries entries = {0};
    VEC_EACH(change, changes)
        if (change_is_writable(change))
            VEC_PUSH(arena, &entries,
                     (Entry){change, {.path = path_identity(arena, change->before->path)}, -1});
    const sigset_t mask = drafts_begin();
    const bool is_done = commit(arena, &entries, errors);
    VEC_EACH(entry, &entries) {
        draft_discard(&entry->draft);
        if (entry->lock >= 0)
            close(entry->lock);
    }
    drafts_end(&mask);
    return is_done;
}
