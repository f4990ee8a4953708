#include "trace/tracer.h"

#include "base/clock.h"
#include "pipeline/print.h"
#include "trace/predict.h"

enum { RECORDERS = 2 };

struct Tracer {
    Arena *arena;
    const Module *module;
    const Census *census;
    TracerOptions options;
    double deadline;
    Recorder *recorders[RECORDERS];
    Map traces; // by the text of the pipeline
};

Tracer *tracer_new(Arena *arena, const Module *module, const Census *census,
                   TracerOptions options) {
    Tracer *tracer = NEW(arena, Tracer);
    *tracer = (Tracer){arena, module, census, options, .traces.arena = arena};
    return tracer;
}

void tracer_free(Tracer *tracer) {
    for (size_t i = 0; i < RECORDERS; i++)
        if (tracer->recorders[i])
            recorder_free(tracer->recorders[i]);
}

void tracer_set_deadline(Tracer *tracer, double deadline) { tracer->deadline = deadline; }

void tracer_extend_deadline(Tracer *tracer, double seconds) {
    if (tracer->deadline > 0)
        tracer->deadline += seconds;
}

bool tracer_is_late(const Tracer *tracer) {
    return tracer->deadline > 0 && clock_seconds() > tracer->deadline;
}

const Trace *tracer_predict(Arena *arena, const Tracer *tracer, const Pipeline *pipeline) {
    return tracer->options.drops_doubts ? trace_predict_surely(arena, tracer->census, pipeline)
                                        : trace_predict(arena, tracer->census, pipeline);
}

const Trace *tracer_predict_surely(Arena *arena, const Tracer *tracer, const Pipeline *pipeline) {
    return trace_predict_surely(arena, tracer->census, pipeline);
}

static Str key_of(const Tracer *tracer, const Pipeline *pipeline) {
    return str_of(pipeline_print(tracer->arena, pipeline));
}

static Recorder *ready(Tracer *tracer, size_t which) {
    if (!tracer->recorders[which])
        tracer->recorders[which] = recorder_new(tracer->arena, tracer->module);
    const double left =
        tracer->deadline > 0 ? tracer->deadline - clock_seconds() : limits_in_force().seconds;
    recorder_set_time_limit(tracer->recorders[which], left > 1 ? left : 1);
    return tracer->recorders[which];
}

static void start(Tracer *tracer, size_t which, const Pipeline *pipeline) {
    recorder_start(ready(tracer, which), pipeline);
}

const char *const *tracer_inspect(Tracer *tracer, const Pipeline *pipeline, Inspection inspection) {
    return recorder_inspect(ready(tracer, 0), pipeline, inspection);
}

static void finish(Tracer *tracer, size_t which, Str key) {
    map_put(&tracer->traces, key, recorder_finish(tracer->recorders[which]));
}

const Trace *tracer_trace(Tracer *tracer, const Pipeline *pipeline) {
    if (tracer->options.is_static)
        return tracer_predict(tracer->arena, tracer, pipeline);
    const Str key = key_of(tracer, pipeline);
    if (!map_get(&tracer->traces, key)) {
        start(tracer, 0, pipeline);
        finish(tracer, 0, key);
    }
    // Pipelines with one text can differ in their spans and origins.
    Trace *trace = arena_copy(tracer->arena, map_get(&tracer->traces, key), 1, sizeof *trace);
    trace->pipeline = pipeline;
    return trace;
}

void tracer_prepare(Tracer *tracer, const Pipeline *first, const Pipeline *second) {
    if (tracer->options.is_static)
        return;
    const Str keys[] = {key_of(tracer, first), key_of(tracer, second)};
    if (map_get(&tracer->traces, keys[0]) || map_get(&tracer->traces, keys[1]))
        return;
    const bool takes_turns = tracer->options.jobs < RECORDERS;
    start(tracer, 0, first);
    if (takes_turns)
        finish(tracer, 0, keys[0]);
    start(tracer, 1, second);
    if (!takes_turns)
        finish(tracer, 0, keys[0]);
    finish(tracer, 1, keys[1]);
}
