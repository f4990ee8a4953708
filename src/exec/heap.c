// The binary defines malloc, realloc and free, so all its libraries use these. What is not a
// small block goes on to the next definition: the C library's, or one that the user has preloaded.
// An allocator from a library cannot be held to one kind of worker, and made folders slower.
#include "exec/heap.h"

#include "exec/small_blocks.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdbool.h>
#include <string.h>
#include <sys/single_threaded.h>

enum { KEPT_BYTES = 64 << 20 };

static bool is_tuned;

void heap_tune_for_passes(void) {
    // Otherwise the pages that one task frees are given back, and the next faults them in again.
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 4);
    is_tuned = true;
}

#ifndef __SANITIZE_ADDRESS__ // the sanitizer has to see every block

#if defined(__x86_64__)
#define FIRST_GLIBC "GLIBC_2.2.5"
#elif defined(__aarch64__)
#define FIRST_GLIBC "GLIBC_2.17"
#endif

static struct {
    void *(*malloc)(size_t);
    void *(*realloc)(void *, size_t);
    void (*free)(void *);
} next;

// glibc's own library for debugging the heap hides its functions from a search with no version.
static void *next_definition(const char *name) {
#ifdef FIRST_GLIBC
    void *versioned = dlvsym(RTLD_NEXT, name, FIRST_GLIBC);
    Dl_info home;
    if (versioned && dladdr(versioned, &home) && strstr(home.dli_fname, "libc_malloc_debug"))
        return versioned;
#endif
    return dlsym(RTLD_NEXT, name);
}

// A library's constructor can allocate before any of ours has run.
static void find_next(void) {
    next.malloc = (void *(*)(size_t))next_definition("malloc");
    next.realloc = (void *(*)(void *, size_t))next_definition("realloc");
    next.free = (void (*)(void *))next_definition("free");
}

static bool uses_small_blocks(void) { return is_tuned && __libc_single_threaded; }

void *malloc(size_t size) {
    void *block = uses_small_blocks() ? small_block_new(size) : NULL;
    if (block)
        return block;
    if (!next.malloc)
        find_next();
    return next.malloc(size);
}

// Once a thread has been started, a small block is no longer reused.
void free(void *ptr) {
    if (!ptr)
        return;
    if (!next.free)
        find_next();
    if (!small_block_size(ptr))
        next.free(ptr);
    else if (uses_small_blocks())
        small_block_free(ptr);
}

void *realloc(void *ptr, size_t size) {
    const size_t held = small_block_size(ptr);
    if (!next.realloc)
        find_next();
    if (!held)
        return next.realloc(ptr, size);
    if (size <= held)
        return ptr;
    void *larger = malloc(size);
    if (larger) {
        memcpy(larger, ptr, held);
        free(ptr);
    }
    return larger;
}

#endif
