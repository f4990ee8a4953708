#include "explain/ir_text.h"
#include "testing/testing.h"

#include <string.h>

static const char MODULE[] = "module {\n"
                             "  func.func private @declared(i32)\n"
                             "  gpu.module @kernels {\n"
                             "    gpu.func @k() kernel {\n"
                             "      gpu.return\n"
                             "    }\n"
                             "  }\n"
                             "  func.func @k2() {\n"
                             "    call @declared(%0) : (i32) -> ()\n"
                             "  }\n"
                             "}\n";

TEST(finds_definitions_and_not_uses) {
    Arena *arena = arena_permanent();
    assert_string_equal(ir_text_symbol(arena, MODULE, "k"),
                        "    gpu.func @k() kernel {\n      gpu.return\n    }\n");
    assert_string_equal(ir_text_symbol(arena, MODULE, "declared"),
                        "  func.func private @declared(i32)\n");
    assert_string_equal(ir_text_symbol(arena, MODULE, "kernel"), "");
}

TEST(a_diff_ignores_the_names_of_values) {
    Page page = page_plain(arena_permanent());
    assert_false(ir_text_print_diff(&page, "%0 = a.b %arg0\n", "%1 = a.b %arg1\n"));
    assert_true(ir_text_print_diff(&page, "%0 = a.b\n", "%0 = a.new\n%1 = a.b\n"));
    assert_string_equal(buffer_text(&page.buffer), "+%0 = a.new\n %1 = a.b\n");
}

TEST(a_long_diff_keeps_each_kind_of_op) {
    Arena *arena = arena_permanent();
    Buffer diff = {.arena = arena};
    for (int i = 0; i < 20000; i++)
        buffer_format(&diff, i == 15000 ? "-  %%%d = math.rare\n" : "+  %%%d = llvm.add\n", i);
    const char *abridged = ir_text_abridged(arena, buffer_text(&diff));
    assert_in_range(strlen(abridged), 1000, 20000);
    assert_contains(abridged, " lines left out\n-  %15000 = math.rare\n... 4999 lines left out\n");
    assert_string_equal(ir_text_abridged(arena, "+a\n"), "+a\n");
}

TESTS(RUN(finds_definitions_and_not_uses), RUN(a_diff_ignores_the_names_of_values),
      RUN(a_long_diff_keeps_each_kind_of_op))
