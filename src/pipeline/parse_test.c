#include "pipeline/parse.h"
#include "pipeline/print.h"
#include "testing/testing.h"

static Diagnostics errors;

static const Pipeline *parse(const char *text) {
    Arena *arena = arena_permanent();
    errors = (Diagnostics){.arena = arena};
    return pipeline_parse(arena, excerpt_of(span_whole(source_new(arena, "text", str_of(text)))),
                          &errors);
}

static const char *reprint(const char *text) {
    return pipeline_print(arena_permanent(), parse(text));
}

TEST(printing_gives_the_text_back) {
    const char *text = "builtin.module(a,gpu.module(gpu.func(b),c{x=1 y={p q} z='r, s' w}),d)";
    assert_string_equal(reprint(text), text);
    assert_string_equal(reprint("builtin.module()"), "builtin.module()");
}

TEST(spaces_and_line_breaks_do_not_matter) {
    assert_string_equal(reprint(" builtin.module (\n a ,\n func.func( b { x=1 } ) )\n"),
                        "builtin.module(a,func.func(b{x=1}))");
}

TEST(each_part_keeps_its_span) {
    const Step *step = &parse("builtin.module(a, func.func(cse{k=v}))")->steps.items[1];
    assert_true(str_is(span_text(step->span), "cse"));
    assert_true(str_is(span_text(step->extent), "cse{k=v}"));
    assert_true(str_is(span_text(step->options[0].span), "k=v"));
    assert_true(str_is(span_text(step->anchors[0].span), "func.func"));
}

TEST(a_missing_root_is_told_apart) {
    assert_null(parse("func.func(cse)")->root.span.source);
    assert_string_equal(reprint("func.func(cse)"), "builtin.module(func.func(cse))");
    assert_non_null(parse("builtin.module(cse)")->root.span.source);
}

TEST(an_empty_entry_is_a_step) { assert_string_equal(parse("a,,b")->steps.items[1].name, ""); }

TEST(a_syntax_error_has_its_place) {
    assert_null(parse("builtin.module(a,func.func(b)"));
    assert_int_equal(errors.items[0]->span.start, 14);
    assert_null(parse("a{x=1"));
    assert_int_equal(errors.items[0]->span.start, 1);
    assert_null(parse("a)"));
    assert_string_equal(errors.items[0]->message, "this `)` closes nothing");
}

TESTS(RUN(printing_gives_the_text_back), RUN(spaces_and_line_breaks_do_not_matter),
      RUN(each_part_keeps_its_span), RUN(a_missing_root_is_told_apart),
      RUN(an_empty_entry_is_a_step), RUN(a_syntax_error_has_its_place))
