// Every new text is first written in full beside its file. Only then are they renamed into place,
// with signals held back and the old files locked against another passlint.
#include "readers/commit.h"

#include "readers/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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
    return strcmp(((const Change *)left)->before->path, ((const Change *)right)->before->path);
}

Changes changes_from(Arena *arena, const TextEdits *edits) {
    Changes changes = {0};
    Map by_file = {.arena = arena};
    VEC_EACH(edit, edits) {
        const Str identity = str_of(path_identity(arena, edit->span.source->path));
        TextEdits *own = map_get(&by_file, identity);
        if (!own) {
            map_put(&by_file, identity, own = NEW(arena, TextEdits));
            VEC_PUSH(arena, &changes, (Change){.before = edit->span.source});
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

bool change_is_writable(const Change *change) { return path_is_on_disk(change->before->path); }

typedef struct {
    const Change *change;
    const char *path; // with links followed
    int lock;         // the old file, open; or -1
    char *staged;     // the path of the new text, or NULL
} Entry;

typedef VEC(Entry) Entries;

static bool write_all(int file, const Source *source) {
    for (size_t done = 0; done < source->length;) {
        const ssize_t written = write(file, source->text + done, source->length - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return fsync(file) == 0 || errno == EINVAL;
}

// Like the functions below, it gives NULL or the reason why not.
static const char *stage(Arena *arena, Entry *entry, const Source *text) {
    struct stat status;
    char *path = path_join(arena, path_folder(arena, entry->path), ".passlint-XXXXXX");
    const int file = fstat(entry->lock, &status) == 0 ? mkostemp(path, O_CLOEXEC) : -1;
    if (file < 0)
        return strerror(errno);
    entry->staged = path;
    // Only root may give a file away; anyone else becomes its owner, as with any editor.
    const bool is_owned =
        fchown(file, status.st_uid, status.st_gid) == 0 || errno == EPERM || errno == EINVAL;
    const bool is_written =
        is_owned && fchmod(file, status.st_mode & 07777) == 0 && write_all(file, text);
    const char *reason = is_written ? NULL : strerror(errno);
    return close(file) == 0 || reason ? reason : strerror(errno);
}

static const char *prepare(Arena *arena, Entry *entry) {
    if (!path_is_file(entry->path))
        return "it is no longer there, or is not a plain file";
    entry->lock = open(entry->path, O_RDWR | O_CLOEXEC);
    if (entry->lock < 0)
        return strerror(errno);
    if (flock(entry->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return "another process is writing it";
    return stage(arena, entry, entry->change->after);
}

static const char *confirm_unchanged(Arena *arena, Entry *entry) {
    const char *reason = NULL;
    const Source *now = source_read(arena, entry->path, &reason);
    if (now && !have_same_text(now, entry->change->before))
        return "it has changed since passlint read it";
    return reason;
}

static const char *install(Arena *arena, Entry *entry) {
    (void)arena;
    if (rename(entry->staged, entry->path) != 0)
        return strerror(errno);
    entry->staged = NULL;
    return NULL;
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
    if (stage(arena, entry, entry->change->before) || install(arena, entry))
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

bool changes_commit(Arena *arena, const Changes *changes, Diagnostics *errors) {
    Entries entries = {0};
    VEC_EACH(change, changes)
        if (change_is_writable(change))
            VEC_PUSH(arena, &entries,
                     (Entry){change, path_identity(arena, change->before->path), -1, NULL});
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN); // a limit on the size of files is then an error like a full disk
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool is_done = commit(arena, &entries, errors);
    VEC_EACH(entry, &entries) {
        if (entry->staged)
            unlink(entry->staged);
        if (entry->lock >= 0)
            close(entry->lock);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_done;
}
