// A clock names only streams that the host has not yet waited for, so it stays short however many
// streams a program makes.
#include "emulator/stream.h"

#include <sched.h>

static void clock_include(Arena *arena, Clock *clock, Prefix prefix) {
    if (prefix.sequence <= prefix.stream->awaited)
        return;
    VEC_EACH(known, clock) {
        if (known->stream == prefix.stream) {
            if (known->sequence < prefix.sequence)
                *known = prefix;
            return;
        }
    }
    VEC_PUSH(arena, clock, prefix);
}

static void clock_join(Arena *arena, Clock *clock, const Clock *other) {
    VEC_EACH(prefix, other) {
        clock_include(arena, clock, *prefix);
    }
}

// How much of the stream's work the observer follows.
static uint64_t followed(const Work *observer, const Stream *stream) {
    if (!observer)
        return stream->awaited;
    if (observer->stream == stream)
        return observer->sequence;
    VEC_EACH(prefix, &observer->after) {
        if (prefix->stream == stream && prefix->sequence > stream->awaited)
            return prefix->sequence;
    }
    return stream->awaited;
}

static bool is_finished(const Clock *clock) {
    VEC_EACH(prefix, clock) {
        if (prefix->stream->finished < prefix->sequence)
            return false;
    }
    return true;
}

static void advance(Stream *stream) {
    for (Work *work = stream->unfinished; work; work = stream->unfinished) {
        if (!is_finished(&work->after) || !work->advance(work))
            return;
        stream->finished = work->sequence;
        stream->unfinished = work->next;
    }
}

void streams_advance(Emulator *emulator) {
    VEC_EACH(stream, &emulator->busy) {
        advance(*stream);
    }
}

static Work *stored(Emulator *emulator, Work work) {
    Work *slot = emulator->spare_work;
    if (slot)
        emulator->spare_work = slot->next;
    else
        slot = NEW(emulator->arena, Work);
    work.after = slot->after;
    work.after.count = 0;
    *slot = work;
    return slot;
}

void stream_submit(Emulator *emulator, Stream *stream, Work work) {
    stream = stream ? stream : emulator->default_stream;
    work.stream = stream;
    work.sequence = ++stream->submitted;
    Work *added = stored(emulator, work);
    clock_join(emulator->arena, &added->after, &stream->after);
    if (stream->oldest) {
        stream->newest->next = added;
    } else {
        stream->oldest = added;
        VEC_PUSH(emulator->arena, &emulator->busy, stream);
    }
    stream->newest = added;
    if (!stream->unfinished)
        stream->unfinished = added;
    advance(stream);
}

void stream_follow(Emulator *emulator, Stream *stream, Stream *earlier) {
    stream = stream ? stream : emulator->default_stream;
    earlier = earlier ? earlier : emulator->default_stream;
    if (stream == earlier)
        return;
    clock_join(emulator->arena, &stream->after, &earlier->after);
    clock_include(emulator->arena, &stream->after, (Prefix){earlier, earlier->submitted});
}

static void retire(Emulator *emulator, Prefix prefix) {
    Stream *stream = prefix.stream;
    while (stream->awaited < prefix.sequence) {
        Work *work = stream->oldest;
        stream->oldest = work->next;
        stream->awaited = work->sequence;
        work->next = emulator->spare_work;
        emulator->spare_work = work;
    }
}

static void drop_idle_streams(Emulator *emulator) {
    size_t kept = 0;
    VEC_EACH(stream, &emulator->busy) {
        if ((*stream)->oldest)
            emulator->busy.items[kept++] = *stream;
    }
    emulator->busy.count = kept;
}

void stream_await(Emulator *emulator, Stream *stream) {
    stream = stream ? stream : emulator->default_stream;
    while (stream->unfinished || !is_finished(&stream->after)) {
        streams_advance(emulator);
        // Another host thread may hold what the kernels spin for.
        emulator_leave(emulator);
        sched_yield();
        pthread_mutex_lock(&emulator->lock);
    }
    retire(emulator, (Prefix){stream, stream->submitted});
    VEC_EACH(prefix, &stream->after) {
        retire(emulator, *prefix);
    }
    stream->after.count = 0;
    drop_idle_streams(emulator);
}

void streams_await_all(Emulator *emulator) {
    while (emulator->busy.count)
        stream_await(emulator, emulator->busy.items[0]);
}

// The first launch at or after `work` that has begun and lies beyond the first `skipped` pieces.
static const Work *next_launch(const Work *work, uint64_t skipped) {
    while (work && (work->sequence <= skipped || !work->began))
        work = work->next;
    return work;
}

static const Work *first_unordered(const Work *observer, const Stream *stream) {
    const uint64_t skipped = followed(observer, stream);
    const bool is_own = observer && observer->stream == stream;
    return is_own || skipped == stream->submitted ? NULL : next_launch(stream->oldest, skipped);
}

Stamp streams_horizon(const Emulator *emulator, const Work *observer) {
    Stamp horizon = emulator->now + STAMP_TICK;
    VEC_EACH(stream, &emulator->busy) {
        const Work *launch = first_unordered(observer, *stream);
        if (launch && launch->began < horizon)
            horizon = launch->began;
    }
    return horizon;
}

const Work *streams_unordered_launch(const Emulator *emulator, const Work *observer, Stamp stamp) {
    VEC_EACH(stream, &emulator->busy) {
        const Work *launch = first_unordered(observer, *stream);
        for (; launch && launch->began <= stamp; launch = next_launch(launch->next, 0)) {
            if (stamp < launch->ended)
                return launch;
        }
    }
    return NULL;
}

const Transfer *streams_unordered_transfer(Region *region, const Work *observer,
                                           const char *address, size_t size, bool writes) {
    for (size_t index = 0; index < region->transfers.count;) {
        Transfer *transfer = &region->transfers.items[index];
        if (transfer->sequence <= transfer->stream->awaited) {
            *transfer = region->transfers.items[--region->transfers.count];
            continue;
        }
        if ((writes || transfer->writes) && address < transfer->high &&
            transfer->low < address + size &&
            transfer->sequence > followed(observer, transfer->stream))
            return transfer;
        index++;
    }
    return NULL;
}

Agent work_agent(const Work *work, Deed deed) {
    return (Agent){.kind = work->kernel ? AGENT_LAUNCH : AGENT_TRANSFER,
                   .deed = deed,
                   .point = work->site->point,
                   .kernel = work->kernel,
                   .launch = work->site->point};
}

Agent transfer_agent(const Transfer *transfer) {
    return (Agent){.kind = AGENT_TRANSFER,
                   .deed = transfer->writes ? DEED_WRITE : DEED_READ,
                   .point = transfer->site->point};
}
