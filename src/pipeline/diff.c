#include "pipeline/diff.h"

#include "pipeline/print.h"

const char *edit_kind_name(EditKind kind) {
    static const char *const NAMES[] = {"insert",  "move",    "remove",
                                        "replace", "re-nest", "set-option"};
    return NAMES[kind];
}

// Where two choices keep as many steps, the one that an edit touched is the one that moved.
static size_t weight_of(const Step *step) { return step->reason ? 1000 : 1001; }

// The heaviest run of steps whose origins do not decrease.
bool *pipeline_staying(Arena *arena, const Pipeline *written, const Pipeline *edited) {
    const Step *steps = edited->steps.items;
    const int count = (int)edited->steps.count;
    size_t *weight = NEW_ARRAY(arena, size_t, edited->steps.count);
    int *previous = NEW_ARRAY(arena, int, edited->steps.count), last = -1;
    for (int i = 0; i < count; i++) {
        previous[i] = -1;
        if (steps[i].origin < 0 || steps[i].origin >= (int)written->steps.count)
            continue;
        for (int j = i - 1; j >= 0; j--) {
            const bool is_split = steps[j].origin == steps[i].origin && j == i - 1;
            if (weight[j] > weight[i] && (steps[j].origin < steps[i].origin || is_split))
                weight[i] = weight[j], previous[i] = j;
        }
        weight[i] += weight_of(&steps[i]);
        if (last < 0 || weight[i] > weight[last])
            last = i;
    }
    bool *stays = NEW_ARRAY(arena, bool, edited->steps.count);
    for (int i = last; i >= 0; i = previous[i])
        stays[i] = true;
    return stays;
}

typedef struct {
    Arena *arena;
    const Pipeline *written;
    const Pipeline *edited;
    Edits edits;
} Differ;

const char *pipeline_place(Arena *arena, const Pipeline *pipeline, size_t at, int from) {
    const Step *steps = pipeline->steps.items;
    if (at == 0)
        return from >= 0 ? "to the front" : "at the front";
    if (at + 1 == pipeline->steps.count)
        return from >= 0 ? "to the end" : "at the end";
    if (from > (int)at)
        return text_format(arena, "before `%s`", steps[at + 1].name);
    return text_format(arena, "after `%s`", steps[at - 1].name);
}

static void add(Differ *differ, EditKind kind, size_t at, size_t count, const char *description) {
    const Step *step = &differ->edited->steps.items[at];
    const int from = kind == EDIT_INSERT ? -1 : step->origin;
    VEC_PUSH(differ->arena, &differ->edits,
             (Edit){kind, from, (int)at, count, description, step->reason});
}

static const char *describe_options(Arena *arena, const Step *old, const Step *step) {
    Texts set = {0}, dropped = {0};
    for (const Option *option = step->options; option < step->options + step->option_count;
         option++) {
        const Option *before = step_option(old, option->key);
        if (!before || !text_equal(before->value, option->value))
            VEC_PUSH(arena, &set, option_print(arena, option));
    }
    for (size_t i = 0; i < old->option_count; i++)
        if (!step_option(step, old->options[i].key))
            VEC_PUSH(arena, &dropped, old->options[i].key);
    const char *gone = texts_quoted(arena, &dropped, "and"),
               *added = texts_quoted(arena, &set, "and");
    if (!set.count)
        return text_format(arena, "drop %s from `%s`", gone, step->name);
    if (dropped.count)
        return text_format(arena, "set %s in place of %s on `%s`", added, gone, step->name);
    return text_format(arena, "set %s on `%s`", added, step->name);
}

static void add_changes(Differ *differ, size_t at, size_t count) {
    Arena *arena = differ->arena;
    const Step *step = &differ->edited->steps.items[at];
    const Step *old = &differ->written->steps.items[step->origin];
    if (count > 1 || !text_equal(old->name, step->name)) {
        Texts names = {0};
        for (size_t i = 0; i < count; i++)
            VEC_PUSH(arena, &names, step[i].name);
        add(differ, EDIT_REPLACE, at, count,
            text_format(arena, "replace `%s` with %s", old->name,
                        texts_quoted(arena, &names, "and")));
        return;
    }
    if (old->has_old_factory && !step->has_old_factory)
        add(differ, EDIT_REPLACE, at, 1,
            text_format(arena, "replace `%s`", str_copy(arena, span_text(old->span))));
    if (!steps_share_anchors(old, step))
        add(differ, EDIT_RENEST, at, 1,
            step->depth ? text_format(arena, "nest `%s` under `%s`", step->name, step_anchor(step))
                        : text_format(arena, "run `%s` on the top module", step->name));
    if (!steps_share_options(old, step))
        add(differ, EDIT_SET_OPTION, at, 1, describe_options(arena, old, step));
}

static void add_removal(Differ *differ, int origin) {
    const char *name = differ->written->steps.items[origin].name;
    Edit edit = {EDIT_REMOVE,
                 origin,
                 -1,
                 0,
                 *name ? text_format(differ->arena, "remove `%s`", name) : "remove the empty entry",
                 NULL};
    VEC_EACH(removal, &differ->edited->removals)
        if (removal->origin == origin)
            edit.reason = removal->reason;
    VEC_PUSH(differ->arena, &differ->edits, edit);
}

Edits pipeline_diff(Arena *arena, const Pipeline *written, const Pipeline *edited) {
    Differ differ = {arena, written, edited, {0}};
    const Step *steps = edited->steps.items;
    const bool *stays = pipeline_staying(arena, written, edited);
    bool *is_claimed = NEW_ARRAY(arena, bool, written->steps.count);
    if (!written->root.span.source && edited->root.span.source)
        VEC_PUSH(
            arena, &differ.edits,
            (Edit){EDIT_RENEST, 0, 0, 0,
                   text_format(arena, "write `%s(...)` around the pipeline", edited->root.name),
                   "since MLIR 16, a textual pipeline must name the op that it runs on"});
    for (size_t i = 0; i < edited->steps.count; i++)
        if (stays[i])
            is_claimed[steps[i].origin] = true;
    for (size_t i = 0, count; i < edited->steps.count; i += count) {
        const int origin = steps[i].origin;
        for (count = 1; stays[i] && i + count < edited->steps.count; count++)
            if (!stays[i + count] || steps[i + count].origin != origin)
                break;
        if (!stays[i] &&
            (origin < 0 || origin >= (int)written->steps.count || is_claimed[origin])) {
            add(&differ, EDIT_INSERT, i, 1,
                text_format(arena, "insert `%s` %s", step_print_nested(arena, &steps[i]),
                            pipeline_place(arena, edited, i, -1)));
            continue;
        }
        if (!stays[i])
            add(&differ, EDIT_MOVE, i, 1,
                text_format(arena, "move `%s` %s", steps[i].name,
                            pipeline_place(arena, edited, i, origin)));
        is_claimed[origin] = true;
        add_changes(&differ, i, count);
    }
    for (size_t i = 0; i < written->steps.count; i++)
        if (!is_claimed[i])
            add_removal(&differ, (int)i);
    return differ.edits;
}

size_t pipeline_distance(Arena *arena, const Pipeline *written, const Pipeline *edited) {
    const size_t columns = edited->steps.count;
    size_t *common = NEW_ARRAY(arena, size_t, columns + 1);
    VEC_EACH(old, &written->steps) {
        for (size_t j = 1, diagonal = 0; j <= columns; j++) {
            const size_t above = common[j];
            if (steps_equal(old, &edited->steps.items[j - 1]))
                common[j] = diagonal + 1;
            else if (common[j - 1] > above)
                common[j] = common[j - 1];
            diagonal = above;
        }
    }
    return written->steps.count + columns - (2 * common[columns]);
}
