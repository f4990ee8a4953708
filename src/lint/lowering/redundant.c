// A census is too coarse to say that nothing changed, so this compares hashes of the printed IR,
// with its locations.
#include "lint/lowering/redundant.h"

#include "exec/trial.h"

#include <xxhash.h>

static void hash_text(MlirStringRef text, void *state) {
    XXH3_64bits_update(state, text.data, text.length);
}

static uint64_t hash_of(MlirOperation root) {
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    const MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    mlirOperationPrintWithFlags(root, flags, hash_text, state);
    mlirOpPrintingFlagsDestroy(flags);
    const uint64_t hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return hash;
}

static void record_hash(MlirOperation root, size_t step, void *hashes) {
    ((uint64_t *)hashes)[step + 1] = hash_of(root);
}

bool redundant_mark_busy(const Lint *lint, const Pipeline *pipeline, bool *is_busy) {
    Arena *shared = arena_new_shared();
    uint64_t *hashes = NEW_ARRAY(shared, uint64_t, pipeline->steps.count + 1);
    hashes[0] = hash_of(lint->module->op);
    const Trial trial = {lint->module, pipeline, lint->target, .last = STAGE_LEFTOVERS,
                         .observer = {record_hash, hashes}};
    const bool has_run = !trial_run(shared, &trial)->failure.stage;
    for (size_t i = 0; i < pipeline->steps.count; i++)
        is_busy[i] |= hashes[i] != hashes[i + 1];
    arena_free(shared);
    return has_run;
}

void redundant_check(Arena *arena, const Settings *settings, const Pair *pairs, size_t count,
                     Diagnostics *out) {
    const Pipeline *pipeline = pairs->pipeline;
    if (!pipeline || settings->is_static)
        return;
    bool *is_busy = NEW_ARRAY(arena, bool, pipeline->steps.count), is_known = true;
    for (size_t i = 0; i < count && is_known; i++) {
        Diagnostics ignored = {.arena = arena};
        Lint lint = lint_open(arena, settings, &pairs[i], &ignored);
        is_known =
            lint.module && !pairs[i].is_partial && redundant_mark_busy(&lint, pipeline, is_busy);
        lint_close(&lint);
    }
    for (size_t i = 0; i < pipeline->steps.count && is_known; i++)
        if (!is_busy[i])
            rule_report(out, "redundant-pass", count == 1 ? "one" : "many",
                        pipeline->steps.items[i].span,
                        CAPTURES({"pass", pipeline->steps.items[i].name},
                                 {"count", text_format(arena, "%zu", count)}));
}
