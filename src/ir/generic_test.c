#include "ir/context.h"
#include "ir/generic.h"
#include "ir/op.h"
#include "testing/testing.h"

#include <string.h>

// A use before its definition, a type that no dialect here has, and a bracket in a string.
static const char TEXT[] =
    "a pass was here\n"
    "#place = loc(\"<stdin>\":7:3)\n"
    "\"builtin.module\"() ({\n"
    "  \"foo.func\"() <{name = \"})\"}> ({\n"
    "    \"foo.jump\"()[^bb2] : () -> () loc(unknown)\n"
    "  ^bb1:\n"
    "    \"foo.use\"(%0#1) : (memref<4x!foo.cell<3>>) -> () loc(#place)\n"
    "  ^bb2:\n"
    "    %0:2 = \"foo.make\"() : () -> (i1, memref<4x!foo.cell<3>>) loc(unknown)\n"
    "    \"foo.jump\"()[^bb1] : () -> () loc(unknown)\n"
    "  }) : () -> () loc(unknown)\n"
    "}) : () -> () loc(unknown)\n";

static void find_use(MlirOperation op, void *found) {
    if (op_is(op, "foo.use"))
        *(MlirOperation *)found = op;
}

TEST(reads_any_dialect_and_writes_new_locations_back) {
    const MlirContext context = ir_context_new(true);
    const MlirOperation root = generic_read(context, TEXT);
    MlirOperation use = {NULL};
    op_walk(root, find_use, &use);
    assert_true(op_is(value_definition(mlirOperationGetOperand(use, 0)), "foo.make"));
    assert_int_equal(ir_position(mlirOperationGetLocation(use)).line, 7);

    mlirOperationSetLocation(use, mlirLocationFileLineColGet(context, ir_string("x"), 9, 1));
    const char *written = generic_write(arena_permanent(), root);
    assert_contains(written, "(memref<4x!foo.cell<3>>) -> () loc(\"x\":9:1)\n");
    assert_null(strstr(written, "a pass was here"));
    mlirOperationDestroy(root);
    mlirContextDestroy(context);
}

TEST(output_that_is_cut_short_is_refused) {
    const MlirContext context = ir_context_new(true);
    for (size_t length = 0; length < strlen(TEXT) - 1; length++) {
        const char *cut = str_copy(arena_permanent(), (Str){TEXT, length});
        assert_true(mlirOperationIsNull(generic_read(context, cut)));
    }
    mlirContextDestroy(context);
}

TEST(an_op_of_another_release_is_read_and_is_not_sound) {
    const MlirContext context = ir_context_new(true);
    const char *ops[] = {"value = 1 : i32", "old_value = 1 : i32"};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        const MlirOperation root = generic_read(
            context, text_format(arena_permanent(),
                                 "\"builtin.module\"() ({\n"
                                 "  %%0 = \"arith.constant\"() {%s} : () -> i32 loc(unknown)\n"
                                 "}) : () -> () loc(unknown)\n",
                                 ops[i]));
        assert_int_equal(generic_is_sound(root), i == 0);
        mlirOperationDestroy(root);
    }
    mlirContextDestroy(context);
}

TESTS(RUN(reads_any_dialect_and_writes_new_locations_back),
      RUN(output_that_is_cut_short_is_refused),
      RUN(an_op_of_another_release_is_read_and_is_not_sound))
