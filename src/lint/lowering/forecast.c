#include "lint/lowering/forecast.h"

#include "lint/lowering/placement.h"

enum { MOST_STEPS_TO_MOVE = 48, MOST_EXTRA_MOVES = 6, EXTRA_LIKELIHOOD = 20 };

typedef enum { OUTLOOK_CURES, OUTLOOK_HELPS, OUTLOOK_NONE, OUTLOOK_LAST_RESORT, OUTLOOKS } Outlook;

static double predicted_distance(const Inquiry *inquiry, const Pipeline *pipeline) {
    Arena *scratch = arena_new();
    const double distance =
        trace_distance(tracer_predict_surely(scratch, inquiry->tracer, pipeline), inquiry->target);
    arena_free(scratch);
    return distance;
}

static Outlook outlook_of(const Inquiry *inquiry, const Cure *cure, double now) {
    if (cure->likelihood <= 0)
        return OUTLOOK_LAST_RESORT;
    const double distance = predicted_distance(inquiry, cure->pipeline);
    if (distance == 0)
        return OUTLOOK_CURES;
    return distance < now || cure->kind == CURE_REMEDY ? OUTLOOK_HELPS : OUTLOOK_NONE;
}

// Each step to the ends and the middle of the stretch where it would usually stand.
static void add_moves_that_cure(const Inquiry *inquiry, const Pipeline *pipeline, Cures *cures) {
    const size_t count = pipeline->steps.count;
    for (size_t from = 0; from < count && count <= MOST_STEPS_TO_MOVE; from++) {
        const Placement usual =
            placement_find(pipeline, pipeline->steps.items[from].name, 0, count, (int)from);
        const size_t places[] = {usual.first, usual.last, (usual.first + usual.last) / 2};
        for (size_t i = 0; i < COUNT_OF(places) && cures->count < MOST_EXTRA_MOVES; i++) {
            Cure cure = cure_move(inquiry->arena, pipeline, from, places[i]);
            cure.likelihood = EXTRA_LIKELIHOOD;
            if (cure.at != from && predicted_distance(inquiry, cure.pipeline) == 0) {
                VEC_PUSH(inquiry->arena, cures, cure);
                break;
            }
        }
    }
}

size_t forecast_rank(const Inquiry *inquiry, const Symptom *symptom, Cures *cures, size_t from) {
    const Pipeline *pipeline = symptom->trace->pipeline;
    const double now = predicted_distance(inquiry, pipeline);
    if (now == 0)
        return cures->count;
    Cures sorted[OUTLOOKS] = {{0}};
    for (size_t i = from; i < cures->count; i++) {
        const Outlook outlook = outlook_of(inquiry, &cures->items[i], now);
        VEC_PUSH(inquiry->arena, &sorted[outlook], cures->items[i]);
    }
    add_moves_that_cure(inquiry, pipeline, &sorted[OUTLOOK_CURES]);
    cures->count = from;
    for (size_t outlook = 0; outlook < OUTLOOKS; outlook++)
        VEC_EACH(cure, &sorted[outlook])
            VEC_PUSH(inquiry->arena, cures, *cure);
    return from + sorted[OUTLOOK_CURES].count + sorted[OUTLOOK_HELPS].count;
}
