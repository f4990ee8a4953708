#include "exec/limits.h"

#include <unistd.h>

enum { SECONDS = 60, MOST_GIB = 16, OUTPUT_BYTES = 64 << 20 };

static Limits chosen;

// A pass that runs away must fail before the machine starts to swap.
static size_t default_memory(void) {
    const size_t most = (size_t)MOST_GIB << 30;
    const long pages = sysconf(_SC_PHYS_PAGES);
    const size_t share = pages > 0 ? (size_t)pages / 4 * 3 * (size_t)getpagesize() : most;
    return share < most ? share : most;
}

void limits_choose(double seconds, size_t memory_bytes) {
    chosen = (Limits){.seconds = seconds > 0 ? seconds : SECONDS,
                      .memory_bytes = memory_bytes ? memory_bytes : default_memory(),
                      .output_bytes = OUTPUT_BYTES,
                      .confinement = CONFINE_PASSES};
}

Limits limits_in_force(void) {
    if (!chosen.memory_bytes)
        limits_choose(0, 0);
    return chosen;
}
