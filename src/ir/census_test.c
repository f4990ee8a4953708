#include "ir/census.h"
#include "testing/testing.h"

static const Module *parse(const char *text) {
    Arena *arena = arena_permanent();
    IrCapture capture;
    const Module *module =
        module_parse(arena, ir_context_new(false),
                     span_whole(source_new(arena, "a.mlir", str_of(text))), &capture);
    assert_non_null(module);
    return module;
}

static OpGroup group_of(const char *text, const char *name) {
    const Module *module = parse(text);
    const Census *census = census_take(arena_permanent(), module, module->op);
    VEC_EACH(group, &census->groups)
        if (text_equal(group->kind.name, name))
            return *group;
    fail_msg("there is no %s", name);
    return (OpGroup){0};
}

TEST(an_op_knows_its_place_function_and_parent) {
    const OpGroup group = group_of(test_read("testdata/repair/loop-kernel.mlir"), "memref.store");
    assert_int_equal(group.kind.place, PLACE_KERNEL);
    assert_string_equal(group.kind.function, "func.func");
    assert_string_equal(group.kind.parent, "affine.for");
    assert_int_equal(
        group_of(test_read("testdata/repair/loop-kernel.mlir"), "gpu.launch").kind.place,
        PLACE_HOST);
}

TEST(a_written_location_does_not_hide_the_line) {
    const OpGroup group = group_of(
        "func.func @f() {\n  %a = arith.constant 1 : i32 loc(\"model.py\":90:3)\n  return\n}\n",
        "arith.constant");
    assert_true(str_is(span_text(group.span), "arith.constant"));
}

TEST(a_location_that_is_a_value_stays) {
    assert_int_equal(
        group_of("func.func @f() attributes {at = loc(\"a\":1:1)} {\n  return\n}\n", "func.func")
            .count,
        1);
}

TESTS(RUN(an_op_knows_its_place_function_and_parent),
      RUN(a_written_location_does_not_hide_the_line), RUN(a_location_that_is_a_value_stays))
