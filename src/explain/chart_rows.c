// The rows of the chart, which the terminal and the page both show.
#include "explain/chart.h"

#include "pipeline/print.h"

#include <string.h>

typedef struct {
    const Story *story;
    const Mending *mending;
    Rows rows;
} Builder;

static void add(Builder *builder, Row row) { VEC_PUSH(builder->story->arena, &builder->rows, row); }

// The passes that the repair inserts before the written step `origin`.
static void add_missing(Builder *builder, int origin, size_t position) {
    if (!builder->mending)
        return;
    VEC_EACH(gap, &builder->mending->gaps)
        if (gap->before == origin)
            add(builder, (Row){ROW_MISSING, text_format(builder->story->arena, "+ %s", gap->pass),
                               position, .note = "is missing here"});
}

static const char *failure_note(const Story *story) {
    const size_t after = story->labels.count - story->trace->completed - 1;
    return after ? text_format(story->arena, "fails, so %s not run",
                               text_counted(story->arena, after, "more step is", "more steps are"))
                 : "fails";
}

// The passes of a registered pipeline share its place in the text, so its heading takes the mark.
static void add_step(Builder *builder, size_t step) {
    const Story *story = builder->story;
    const int origin = story_step(story, step)->origin;
    const char *label = story->labels.items[step];
    const bool is_part = strchr(label, '.'), is_blamed = story_blames(story, step);
    if (origin != STEP_IS_NEW && (!is_part || text_ends_with(label, ".1")))
        add_missing(builder, origin, step);
    if (text_ends_with(label, ".1"))
        add(builder, (Row){ROW_HEADING,
                           text_format(story->arena, "%d %s", origin + 1,
                                       story->pair.pipeline->steps.items[origin].name),
                           step, .is_blamed = is_blamed});
    const bool fails = step == story->trace->completed;
    add(builder,
        (Row){fails ? ROW_FAILED : ROW_STEP, story_name_position(story, step + 1), step + 1,
              is_blamed && !is_part, is_part, fails ? failure_note(story) : NULL});
}

Rows chart_rows(const Story *story, const Mending *mending) {
    Builder builder = {story, mending, {0}};
    const size_t completed = story->trace->completed;
    add(&builder, (Row){ROW_INPUT, .name = "input"});
    for (size_t step = 0; step <= completed && step < story->labels.count; step++)
        add_step(&builder, step);
    if (completed == story->labels.count && story->pair.pipeline)
        add_missing(&builder, (int)story->pair.pipeline->steps.count, completed);
    add(&builder, (Row){ROW_LEFT, "left", .position = completed});
    return builder.rows;
}
