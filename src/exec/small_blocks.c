// A pass replaces most ops. The C library's malloc fits the new ones into whatever holes the old
// ones left, so a walk over a module that outgrows the cache misses on nearly every op. Here a page
// holds one size, and a freed block is the next to be used, so neighbours stay near each other.
//
// The pages form one range, which tells our blocks from any others. It is mapped as it grows,
// because a reservation would count against `ulimit -v`. Nothing is given back.
#include "exec/small_blocks.h"

#include <errno.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { GRAIN = alignof(max_align_t), PAGE = 64 << 10, GROWTH = 2 << 20, MOST_PAGES = 1 << 20 };

// Far from where the kernel and the sanitizers put anything, so there is room to grow.
static const uintptr_t PREFERRED_START = (uintptr_t)1 << 45;

typedef struct Free {
    struct Free *next;
    const void *mark; // `&range`, which a block in use holds here only by chance
} Free;

typedef struct {
    Free *freed;
    char *fresh; // the part of its newest page that was never used
    size_t fresh_bytes;
} SizeClass;

static SizeClass classes[(SMALL_BLOCK_MOST / GRAIN) + 1];
static uint8_t grains_by_page[MOST_PAGES];
static struct {
    char *start;
    size_t used;
    size_t mapped;
    bool is_full;
} range;

static bool grow(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    char *const wanted = range.start ? range.start + range.mapped : (char *)PREFERRED_START;
    const int before = errno;
    char *const got =
        mmap(wanted, GROWTH, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = before;
    if (got == MAP_FAILED)
        return false;
    if (range.start && got != wanted) {
        munmap(got, GROWTH);
        return false;
    }
    range.start = got - range.mapped;
    range.mapped += GROWTH;
    return true;
}

static bool add_page(size_t grains) {
    range.is_full =
        range.is_full || range.used / PAGE == MOST_PAGES || (range.used == range.mapped && !grow());
    if (range.is_full)
        return false;
    grains_by_page[range.used / PAGE] = (uint8_t)grains;
    classes[grains].fresh = range.start + range.used;
    classes[grains].fresh_bytes = PAGE;
    range.used += PAGE;
    return true;
}

void *small_block_new(size_t size) {
    if (size > SMALL_BLOCK_MOST)
        return NULL;
    const size_t grains = size ? (size + GRAIN - 1) / GRAIN : 1, bytes = grains * GRAIN;
    SizeClass *class = &classes[grains];
    Free *const reused = class->freed;
    if (reused) {
        class->freed = reused->next;
        reused->mark = NULL;
        return reused;
    }
    if (class->fresh_bytes < bytes && !add_page(grains))
        return NULL;
    class->fresh += bytes;
    class->fresh_bytes -= bytes;
    return class->fresh - bytes;
}

size_t small_block_size(const void *block) {
    const uintptr_t offset = (uintptr_t)block - (uintptr_t)range.start;
    return offset < range.used ? (size_t)grains_by_page[offset / PAGE] * GRAIN : 0;
}

static void refuse_second_free(const SizeClass *class, const Free *block) {
    for (const Free *other = class->freed; other; other = other->next) {
        if (other == block) {
            fputs("free(): double free detected\n", stderr);
            abort();
        }
    }
}

void small_block_free(void *block) {
    SizeClass *class = &classes[small_block_size(block) / GRAIN];
    Free *const freed = block;
    if (freed->mark == &range)
        refuse_second_free(class, freed);
    *freed = (Free){class->freed, &range};
    class->freed = freed;
}
