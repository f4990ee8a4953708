// The file is a checksum and then entries: a stamp, the length of the rows, and the rows. The
// checksum starts from the stamp of this program, so another build of passlint takes none of it.
#include "readers/codebase/cache.h"

#include "base/allowed.h"
#include "base/draft.h"
#include "readers/codebase/declarations.h"
#include "readers/files/paths.h"
#include "readers/reader.h"

#include <dirent.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    LEAST_SOURCE_BYTES = 1 << 18, // less is read as quickly as a cache
    SETTLING_SECONDS = 2, // a file that changes twice within a tick of its clock keeps its times
    UNUSED_SECONDS = 30 * 24 * 60 * 60,
};

typedef struct {
    uint64_t stamp;
    uint64_t length;
} EntryHead;

// No program can set the time of a change back, as it can that of a modification.
static uint64_t stamp_of(const char *path, const struct stat *status) {
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size,
                             status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                             status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    return XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits(path, strlen(path)));
}

// This code may be in the program or in the library.
static uint64_t checksum_of(Str entries) {
    static const char HERE = 0;
    Dl_info unused;
    struct link_map *object = NULL;
    struct stat status = {0};
    dladdr1(&HERE, &unused, (void **)&object, RTLD_DL_LINKMAP);
    stat(object && *object->l_name ? object->l_name : "/proc/self/exe", &status);
    return XXH3_64bits_withSeed(entries.data, entries.length, stamp_of("", &status));
}

static bool take(Str *bytes, void *value, size_t size) {
    if (bytes->length < size)
        return false;
    memcpy(value, bytes->data, size);
    *bytes = (Str){bytes->data + size, bytes->length - size};
    return true;
}

static void load(Cache *cache) {
    const char *reason = NULL;
    Str bytes =
        path_is_file(cache->path) ? bytes_read(cache->arena, cache->path, &reason) : (Str){0};
    uint64_t checksum = 0;
    if (!bytes.data || !take(&bytes, &checksum, sizeof checksum) || checksum != checksum_of(bytes))
        return;
    for (EntryHead head; take(&bytes, &head, sizeof head) && head.length <= bytes.length;) {
        map_put(&cache->old, KEY_OF(head.stamp),
                arena_copy(cache->arena, &(Str){bytes.data, head.length}, 1, sizeof(Str)));
        bytes = (Str){bytes.data + head.length, bytes.length - head.length};
    }
}

Cache cache_open(Arena *arena, const char *folder) {
    const char *refusal = getenv("PASSLINT_NO_CACHE");
    const char *name =
        text_format(arena, "%016" PRIx64 ".project", XXH3_64bits(folder, strlen(folder)));
    Cache cache = {arena,
                   refusal && *refusal ? NULL
                                       : path_of_own_file(arena, "XDG_CACHE_HOME", ".cache", name),
                   .old.arena = arena, .fresh.arena = arena};
    if (cache.path)
        load(&cache);
    return cache;
}

// `data` is NULL if the file cannot be read.
static Str read_afresh(Arena *arena, const char *path) {
    Arena *scratch = arena_new();
    const char *reason = NULL;
    const Source *source = source_read_named(scratch, path, path, &reason);
    Str rows = {source ? "" : NULL, 0};
    if (source && source->length <= READER_MOST_BYTES) {
        rows = declarations_read(scratch, source);
        rows.data = str_copy(arena, rows);
    }
    arena_free(scratch);
    return rows;
}

// Whether a link may be followed depends on the run, and an editor's text is not the file's.
Str cache_declarations(Cache *cache, const char *path) {
    struct stat status;
    if (!cache->path || source_is_substituted(path) || lstat(path, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_ctim.tv_sec + SETTLING_SECONDS > time(NULL))
        return read_afresh(cache->arena, path);
    const uint64_t stamp = stamp_of(path, &status);
    const Str *kept = map_get(&cache->old, KEY_OF(stamp));
    const Str rows = kept ? *kept : read_afresh(cache->arena, path);
    if (!rows.data)
        return rows;
    record_input(path);
    ++*(kept ? &cache->hits : &cache->misses);
    cache->source_bytes += (size_t)status.st_size;
    const EntryHead head = {stamp, rows.length};
    buffer_add_str(&cache->fresh, KEY_OF(head));
    buffer_add_str(&cache->fresh, rows);
    return rows;
}

static void remove_unused(Arena *arena, const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *path = path_join(arena, folder, entry->d_name);
        struct stat status;
        if (path_has_extension(path, ".project") && lstat(path, &status) == 0 &&
            status.st_mtim.tv_sec + UNUSED_SECONDS < time(NULL))
            unlink(path);
    }
    if (listing)
        closedir(listing);
}

void cache_close(Cache *cache) {
    if (cache->source_bytes < LEAST_SOURCE_BYTES ||
        (!cache->misses && cache->hits == cache->old.count))
        return;
    const Str entries = {cache->fresh.data, cache->fresh.length};
    const uint64_t checksum = checksum_of(entries);
    Buffer bytes = {.arena = cache->arena};
    buffer_add_str(&bytes, KEY_OF(checksum));
    buffer_add_str(&bytes, entries);
    path_make_own_folders(cache->arena, cache->path);
    remove_unused(cache->arena, path_folder(cache->arena, cache->path));
    FileDraft draft = {.path = cache->path};
    const sigset_t mask = drafts_begin();
    if (!draft_write(cache->arena, &draft, (Str){bytes.data, bytes.length}))
        draft_install(&draft);
    draft_discard(&draft);
    drafts_end(&mask);
}
