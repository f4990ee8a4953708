#include "exec/limits.h"

#include <unistd.h>

enum { SECONDS = 60, MOST_GIB = 16, OUTPUT_BYTES = 64 << 20 };

enum { BRIEF_SECONDS = 2, BRIEF_BYTES_A_SECOND = 1 << 18 };

static Limits chosen;
static bool has_default_time;

// A pass that runs away must fail before the machine starts to swap.
static size_t default_memory(void) {
    const size_t most = (size_t)MOST_GIB << 30;
    const long pages = sysconf(_SC_PHYS_PAGES);
    const size_t share = pages > 0 ? (size_t)pages / 4 * 3 * (size_t)getpagesize() : most;
    return share < most ? share : most;
}

void limits_choose(double seconds, size_t memory_bytes) {
    has_default_time = seconds <= 0;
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

double limits_brief_seconds(size_t module_bytes) {
    const double usual = limits_in_force().seconds;
    const double brief = BRIEF_SECONDS + ((double)module_bytes / BRIEF_BYTES_A_SECOND);
    return has_default_time && brief < usual ? brief : usual;
}
