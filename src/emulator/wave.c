// AMD's cross-lane operations, as its instruction set manuals define them.
#include "emulator/warp.h"

static const uint32_t *operands_of(const Warp *warp, uint64_t lane) {
    return warp->lanes[lane].exchange->in;
}

static bool is_active(const Warp *warp, int64_t lane) {
    return lane >= 0 && lane < 64 && warp->active >> lane & 1;
}

// Gives `lane` the value at word `at` of `source`, or zeros when that lane is not there.
static void take(const Warp *warp, uint64_t lane, int64_t source, unsigned at) {
    uint32_t *out = warp->lanes[lane].exchange->out;
    for (unsigned word = 0; word < warp->wait->words; word++)
        out[word] = is_active(warp, source) ? operands_of(warp, (uint64_t)source)[at + word] : 0;
}

static uint32_t within_wave(const Warp *warp, uint32_t lane) {
    return lane % warp->lanes->block->launch->kernel->module->target.lanes;
}

void wave_ballot(const Warp *warp) {
    uint64_t ayes = 0;
    EACH_LANE(lane, warp->active) { ayes |= (uint64_t)operands_of(warp, lane)[0] << lane; }
    EACH_LANE(lane, warp->active) { memcpy(warp->lanes[lane].exchange->out, &ayes, sizeof ayes); }
}

void wave_gather(const Warp *warp) {
    EACH_LANE(lane, warp->active) {
        take(warp, lane, within_wave(warp, operands_of(warp, lane)[0] / 4), 1);
    }
}

void wave_read_lane(const Warp *warp) {
    EACH_LANE(lane, warp->active) {
        take(warp, lane, within_wave(warp, operands_of(warp, lane)[warp->wait->words]), 0);
    }
}

void wave_read_first(const Warp *warp) {
    EACH_LANE(lane, warp->active) { take(warp, lane, __builtin_ctzll(warp->active), 0); }
}

static int quad_source(int lane, uint32_t selectors) {
    return (lane & ~3) | (int)(selectors >> 2 * (lane & 3) & 3);
}

void wave_swizzle(const Warp *warp) {
    EACH_LANE(lane, warp->active) {
        const uint32_t pattern = operands_of(warp, lane)[1];
        const uint64_t masked = (((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31;
        take(warp, lane,
             pattern & 0x8000 ? quad_source((int)lane, pattern) : (int64_t)((lane & 32) | masked),
             0);
    }
}

enum { ROW = 16 };

// For the controls that move data within a row. Negative when there is no such lane.
static int row_source(int lane, uint32_t control) {
    const int amount = (int)(control % ROW);
    const int column = lane % ROW;
    const int row = lane - column;
    switch (control & ~0xfU) {
    case 0x100: // row_shl
        return column + amount < ROW ? lane + amount : -1;
    case 0x110: // row_shr
        return column >= amount ? lane - amount : -1;
    case 0x120: // row_ror
        return row + ((column + ROW - amount) % ROW);
    case 0x150: // row_share
        return row + amount;
    case 0x160: // row_xmask
        return lane ^ amount;
    default:
        return quad_source(lane, control);
    }
}

static int move_source(int lane, uint32_t control) {
    switch (control) {
    case 0x130: // wave_shl
        return lane + 1;
    case 0x134: // wave_rol
        return (lane + 1) % 64;
    case 0x138: // wave_shr
        return lane - 1;
    case 0x13c: // wave_ror
        return (lane + 63) % 64;
    case 0x140: // row_mirror
        return lane ^ 15;
    case 0x141: // row_half_mirror
        return lane ^ 7;
    case 0x142: // row_bcast:15
        return (lane & ~15) - 1;
    case 0x143: // row_bcast:31
        return lane >= 32 ? 31 : -1;
    default:
        return row_source(lane, control);
    }
}

void wave_move(const Warp *warp) {
    const unsigned words = warp->wait->words;
    EACH_LANE(lane, warp->active) {
        const uint32_t *controls = operands_of(warp, lane) + ((size_t)2 * words);
        const int source = move_source((int)lane, controls[0]);
        const bool is_enabled =
            (controls[1] >> lane / ROW & 1) && (controls[2] >> lane / 4 % 4 & 1);
        if (is_enabled && (is_active(warp, source) || controls[3]))
            take(warp, lane, source, words);
        else
            take(warp, lane, (int64_t)lane, 0);
    }
}

void wave_permute_rows(const Warp *warp) {
    const unsigned words = warp->wait->words;
    EACH_LANE(lane, warp->active) {
        const uint32_t *controls = operands_of(warp, lane) + ((size_t)2 * words);
        const uint32_t column = controls[lane / 8 % 2] >> 4 * (lane % 8) & 15;
        const int source = (((int)lane & ~15) ^ warp->wait->variant) | (int)column;
        if (is_active(warp, source) || controls[3])
            take(warp, lane, source, words);
        else
            take(warp, lane, (int64_t)lane, 0);
    }
}
