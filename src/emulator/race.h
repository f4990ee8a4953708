// Finds conflicting accesses that nothing orders.
//
// Time is one counter, which ticks at each block, barrier, warp operation and atomic write. A
// stamp then tells with a few comparisons whether it came before the launch, before the block's
// last barrier or before the warp's last operation. The usual answers are given here, inline.
#pragma once

#include "emulator/access.h"

void race_check(const Access *access, Region *region, size_t offset);

static inline Stamp race_stamp(const Access *access) {
    const Emulator *emulator = access->site.emulator;
    return emulator->now | (Stamp)emulator->thread->index << STAMP_ACCESS_BITS | access->id;
}

// True when it is before the launch or the last barrier. False says nothing.
static inline bool race_is_settled(const Block *block, const Region *region, Stamp stamp) {
    if (stamp >= block->barrier)
        return false;
    return stamp >= block->began || region->storage == STORAGE_WORKGROUP ||
           stamp < block->launch->horizon;
}

static inline bool race_is_simple(const Access *access, const Region *region, size_t offset) {
    const size_t cell_size = (size_t)1 << region->shadow.shift;
    return access->size == cell_size && !(offset & (cell_size - 1)) && !access->is_atomic &&
           !access->meets_transfers;
}

// Of the reads that are not settled, only the first is kept. Threads run one after another, so
// its own thread has made its writes before a second reader comes, unless it had to wait.
static inline void race_check_read(const Access *access, Region *region, size_t offset) {
    const Shadow *shadow = &region->shadow;
    const Block *block = access->site.emulator->thread->block;
    const size_t cell = offset >> shadow->shift;
    if (!shadow->reads || !race_is_simple(access, region, offset) ||
        (shadow->writes && !race_is_settled(block, region, shadow->writes[cell])))
        race_check(access, region, offset);
    else if (race_is_settled(block, region, shadow->reads[cell]))
        shadow->reads[cell] = race_stamp(access);
}

static inline void race_check_write(const Access *access, Region *region, size_t offset) {
    const Shadow *shadow = &region->shadow;
    const Block *block = access->site.emulator->thread->block;
    const size_t cell = offset >> shadow->shift;
    if (shadow->writes && race_is_simple(access, region, offset) &&
        race_is_settled(block, region, shadow->writes[cell]) &&
        (!shadow->reads || race_is_settled(block, region, shadow->reads[cell])))
        shadow->writes[cell] = race_stamp(access);
    else
        race_check(access, region, offset);
}
