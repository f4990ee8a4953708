// One cause gives one fault: a thousand threads that overrun a buffer are reported once.
#include "emulator/region.h"

enum { MOST_FAULTS = 100 };

Fault fault_at(FaultKind kind, Agent agent, const Region *region, const char *address,
               size_t size) {
    Fault fault = {.kind = kind, .agent = agent, .size = size};
    if (!region)
        return fault;
    // An aligned host buffer starts a little into its allocation; registering it tells where.
    const bool is_registered = region->storage == STORAGE_HOST && region->low < region->high;
    const char *start = is_registered ? region->low : region->start;
    fault.storage = region->storage;
    fault.origin = region->origin->point;
    fault.buffer_size = is_registered ? (size_t)(region->high - region->low) : region->size;
    fault.offset = (int64_t)((uintptr_t)address - (uintptr_t)start);
    return fault;
}

typedef struct {
    uint64_t kind;
    uint64_t buffer;
    uint64_t place;
} Cause;

static uint64_t packed(CodePoint point) { return (uint64_t)point.line << 32 | point.column; }

// For a fault with a buffer, the kind, the buffer and the launch. Else the kind and the place.
static Cause cause_of(const Fault *fault) {
    if (fault->storage == STORAGE_UNKNOWN)
        return (Cause){fault->kind, 0, packed(fault->agent.point)};
    // The workgroup buffers of a kernel are all declared at one place.
    const uint64_t size = fault->storage == STORAGE_WORKGROUP ? fault->buffer_size : 0;
    return (Cause){fault->kind | size << 8, packed(fault->origin), packed(fault->agent.launch)};
}

// A read that races with the first write looks like a read of unwritten memory until the write
// comes. The race is the cause.
static Fault *symptom_of(const RunReport *report, const Fault *race) {
    VEC_EACH(earlier, &report->faults) {
        if (earlier->kind == FAULT_UNWRITTEN_READ &&
            packed(earlier->origin) == packed(race->origin) &&
            packed(earlier->agent.launch) == packed(race->agent.launch))
            return earlier;
    }
    return NULL;
}

static bool is_new(Emulator *emulator, const Fault *fault) {
    const Cause cause = cause_of(fault);
    const Str key = fault->kind == FAULT_UNSUPPORTED ? str_of(fault->detail) : KEY_OF(cause);
    if (map_get(&emulator->causes, key))
        return false;
    map_put(&emulator->causes, key, emulator);
    return true;
}

void fault_record(Emulator *emulator, Fault fault) {
    RunReport *report = emulator->report;
    if (fault.kind == FAULT_UNWRITTEN_READ && emulator->lost_writes)
        return;
    if (report->faults.count == MOST_FAULTS || !is_new(emulator, &fault))
        return;
    fault.detail = text_copy(emulator->report_arena, fault.detail);
    Fault *symptom = NULL;
    if (fault.kind == FAULT_RACE) {
        symptom = symptom_of(report, &fault);
        Fault later = fault;
        later.kind = FAULT_UNWRITTEN_READ;
        is_new(emulator, &later);
    }
    if (symptom)
        *symptom = fault;
    else
        VEC_PUSH(emulator->report_arena, &report->faults, fault);
}

void fault_unsupported(Emulator *emulator, CodePoint point, const char *what) {
    fault_record(emulator,
                 (Fault){.kind = FAULT_UNSUPPORTED, .agent.point = point, .detail = what});
}
