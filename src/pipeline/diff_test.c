#include "pipeline/diff.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"
#include "testing/testing.h"

#define ARENA arena_permanent()

static const Pipeline *written(void) {
    Diagnostics errors = {.arena = ARENA};
    return pipeline_parse(ARENA, (Excerpt){.text = str_of("a,b{x=1},func.func(c),d")}, &errors);
}

static const char *described(const Pipeline *edited) {
    Texts lines = {0};
    const Edits edits = pipeline_diff(ARENA, written(), edited);
    VEC_EACH(edit, &edits)
        VEC_PUSH(ARENA, &lines, edit->description);
    return texts_join(ARENA, &lines, "; ");
}

static const Pipeline *changed(size_t at, Step step) {
    return pipeline_replace(ARENA, written(), at, &step, 1, "why");
}

TEST(each_kind_of_edit_is_told_apart) {
    const Step *steps = written()->steps.items;
    assert_string_equal(described(written()), "");
    assert_string_equal(described(pipeline_move(ARENA, written(), 3, 0)), "move `d` to the front");
    assert_string_equal(described(pipeline_move(ARENA, written(), 0, 2)), "move `a` after `c`");
    assert_string_equal(described(pipeline_remove(ARENA, written(), 1, NULL)), "remove `b`");
    assert_string_equal(
        described(pipeline_insert(ARENA, written(), 4, step_new(ARENA, "e", "gpu.module"))),
        "insert `gpu.module(e)` at the end");
    assert_string_equal(described(changed(1, step_with_option(ARENA, steps[1], "x", "2"))),
                        "set `x=2` on `b`");
    assert_string_equal(described(changed(1, step_without_option(ARENA, steps[1], "x"))),
                        "drop `x` from `b`");
    assert_string_equal(described(changed(2, step_nested(ARENA, steps[2], 0, NULL))),
                        "run `c` on the top module");
}

TEST(a_split_pass_is_one_edit) {
    const Step parts[] = {step_new(ARENA, "p", NULL), step_new(ARENA, "q", NULL)};
    assert_string_equal(described(pipeline_replace(ARENA, written(), 0, parts, 2, NULL)),
                        "replace `a` with `p` and `q`");
}

TEST(of_two_swapped_neighbours_the_one_with_a_reason_moved) {
    Pipeline *swapped = pipeline_move(ARENA, written(), 1, 0);
    swapped->steps.items[0].reason = "why";
    assert_string_equal(described(swapped), "move `b` to the front");
}

TEST(a_move_is_two_lines_and_an_insertion_one) {
    assert_int_equal(pipeline_distance(ARENA, written(), pipeline_move(ARENA, written(), 3, 0)), 2);
    assert_int_equal(
        pipeline_distance(ARENA, written(),
                          pipeline_insert(ARENA, written(), 1, step_new(ARENA, "e", NULL))),
        1);
}

TESTS(RUN(each_kind_of_edit_is_told_apart), RUN(a_split_pass_is_one_edit),
      RUN(of_two_swapped_neighbours_the_one_with_a_reason_moved),
      RUN(a_move_is_two_lines_and_an_insertion_one))
