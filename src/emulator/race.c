// Atomics order accesses too. A thread that uses the result of one follows all that happened
// before the atomic write that it saw. That is more than the memory model promises, so a race
// can hide behind it, but locks and hand-overs between blocks raise no alarm.
#include "emulator/race.h"

#include "emulator/launch.h"

// A store of what is there already changes nothing for any other thread.
static bool is_harmless(const Access *access, const char *address) {
    return access->may_race || (access->deed == DEED_WRITE && !access->is_atomic &&
                                memcmp(address, access->staged, access->size) == 0);
}

static bool is_ordered(const Thread *thread, const Region *region, Stamp stamp) {
    const Block *block = thread->block;
    const Launch *launch = block->launch;
    if (race_is_settled(block, race_horizon(block, region), stamp) || stamp < thread->acquired)
        return true;
    if (stamp < launch->work->began)
        return !streams_unordered_launch(launch->site->emulator, launch->work, stamp);
    if (stamp < block->began)
        return false;
    const uint32_t other = stamp_thread(stamp);
    return other == thread->index ||
           (other / launch->kernel->module->target.lanes == thread->warp &&
            stamp < block->warp_syncs[thread->warp]);
}

static Fault conflict(FaultKind kind, const Access *access, const Region *region, size_t offset) {
    const Agent agent =
        thread_agent(access->site.emulator->thread, access->site.point, access->deed);
    return fault_at(kind, agent, region, region->start + offset, access->size);
}

static void check_against(const Access *access, const Region *region, size_t offset, Stamp stamp) {
    Emulator *emulator = access->site.emulator;
    if (is_ordered(emulator->thread, region, stamp))
        return;
    const Access *earlier = stamp_access(emulator, stamp);
    if (access->is_atomic && earlier->is_atomic)
        return;
    const Launch *launch = emulator->thread->block->launch;
    const Work *other = streams_unordered_launch(emulator, launch->work, stamp);
    if (!other && is_harmless(access, region->start + offset))
        return;
    Fault fault = conflict(other ? FAULT_MISSING_WAIT : FAULT_RACE, access, region, offset);
    fault.other = other ? work_agent(other, earlier->deed)
                        : launch_agent(launch, stamp, earlier->site.point, earlier->deed);
    fault_record(emulator, fault);
}

static void check_transfers(const Access *access, Region *region, size_t offset) {
    Emulator *emulator = access->site.emulator;
    const Transfer *transfer = streams_unordered_transfer(
        region, emulator->thread->block->launch->work, region->start + offset, access->size,
        access->deed == DEED_WRITE);
    if (!transfer)
        return;
    Fault fault = conflict(FAULT_MISSING_WAIT, access, region, offset);
    fault.other = transfer_agent(transfer);
    fault_record(emulator, fault);
}

static void acquire(const Access *access, Stamp write) {
    const Emulator *emulator = access->site.emulator;
    const Stamp after = (write | (STAMP_TICK - 1)) + 1;
    if (write && stamp_access(emulator, write)->is_atomic && after > emulator->thread->acquired) {
        emulator->thread->acquired = after;
        emulator->thread->block->has_acquired = true;
    }
}

// An atomic does not conflict with the next one, and so must not hide a plain write from it. That
// write is kept in place of a read, which every later write is checked against.
static bool hides_plain_write(const Access *access, const Region *region, Stamp write) {
    const Emulator *emulator = access->site.emulator;
    const Block *block = emulator->thread->block;
    return access->is_atomic && !race_is_settled(block, race_horizon(block, region), write) &&
           !stamp_access(emulator, write)->is_atomic;
}

// Of the reads that are not settled, only the first is kept. Threads run one after another, so
// its own thread has made its writes before a second reader comes, unless it had to wait.
static void check_cell(const Access *access, Region *region, size_t offset, size_t cell) {
    const Block *block = access->site.emulator->thread->block;
    const Shadow *shadow = &region->shadow;
    Stamp *writes = shadow->writes ? &shadow->writes[cell] : &(Stamp){0};
    Stamp *reads = shadow->reads ? &shadow->reads[cell] : &(Stamp){0};
    const Stamp write = *writes;
    const bool is_read_settled = race_is_settled(block, race_horizon(block, region), *reads);
    check_against(access, region, offset, write);
    if (access->deed == DEED_WRITE) {
        check_against(access, region, offset, *reads);
        *writes = race_stamp(access);
        if (is_read_settled && hides_plain_write(access, region, write))
            *reads = write;
    } else if (!access->is_atomic && is_read_settled) {
        *reads = race_stamp(access);
    }
    if (access->acquires)
        acquire(access, write);
}

void race_check(const Access *access, Region *region, size_t offset) {
    const bool writes = access->deed == DEED_WRITE;
    if (access->meets_transfers)
        check_transfers(access, region, offset);
    const unsigned shift = region->shadow.shift;
    for (size_t cell = offset >> shift; cell < (offset + access->size) >> shift; cell++)
        check_cell(access, region, offset, cell);
    if (writes && access->is_atomic)
        emulator_tick(access->site.emulator);
}
