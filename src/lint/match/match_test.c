// Each key of a matcher, with what it must and must not match.
#include "testing/testing.h"

#define MODULE "testdata/rules/subjects.mlir"

// "LINE:MESSAGE " for each finding of a rule with this matcher and this message.
static const char *found(const char *matcher, const char *message, const char *arguments) {
    const char *folder = test_folder();
    test_write(folder, "rule.yaml",
               text_format(arena_permanent(),
                           "{version: 1, id: ours, severity: error, summary: A test., match: {%s},"
                           " messages: {default: {message: '%s'}}}",
                           matcher, message));
    return test_shell("passlint check --static --rules '%s' --format concise %s | sed -nE "
                      "'s/^[^:]*:([0-9]+):[0-9]+: error: (.*) \\[(ours|bad-input)\\]$/\\1:\\2/p' | "
                      "tr '\\n' ' '",
                      folder, arguments)
        .out;
}

static void assert_ops(const char *matcher, const char *message, const char *expected) {
    assert_string_equal(found(matcher, message, MODULE), expected);
}

static void assert_passes(const char *matcher, const char *message, const char *expected) {
    assert_string_equal(found(matcher, message, "testdata/rules/passes.yaml"), expected);
}

TEST(ops_by_name_attributes_and_types) {
    assert_ops("op: [memref.alloc, 'gpu.*alloc']", "{op}", "8:memref.alloc 9:gpu.alloc ");
    assert_ops("op: '*', attributes: {alignment: '(?<n>\\d+)'}", "{n}", "8:64 ");
    assert_ops("op: '*', attributes: {alignment: 6}", "", "");
    assert_ops("op: func.func, attributes: {sym_name: '(?<f>.*)', team.hot: true}", "{f}",
               "5:main ");
    assert_ops("op: 'arith.*', results: {0: {type: 'f(?<bits>\\d+)'}}", "{bits}", "2:32 ");
    assert_ops("op: func.func, arguments: {any: {type: 'memref<.*', as: a}}", "{a}: {a.type}",
               "1:%from: memref<8xf32> ");
    assert_ops("op: '*', operands: {0: {type: f32}, -1: {type: index}}", "{op.operands}",
               "14:%zero, %device, %x ");
    assert_ops("op: 'memref.*', operands: {0: {}, all: {type: 'memref<.*'}}", "{op}",
               "18:memref.dealloc ");
}

TEST(ops_by_what_is_around_them) {
    assert_ops("op: '*', place: kernel", "{op}", "14:memref.store 15:gpu.terminator ");
    assert_ops("op: 'memref.*', inside: {op: scf.for}", "{op}", "14:memref.store ");
    assert_ops("op: 'memref.*', parent: {op: scf.for}", "{op}", "");
    assert_ops("op: '*', parent: {op: func.func}, contains: {op: memref.store}", "{op}",
               "11:scf.for ");
    assert_ops("op: func.call, after: {op: memref.dealloc}", "{op.results}", "19:%late ");
    assert_ops("op: func.call, before: {op: memref.dealloc}", "{op.results}", "10:%zero ");
    assert_ops("op: func.call, refers-to: {contains: {op: arith.constant}}", "", "10: 19: ");
    assert_ops("op: func.call, refers-to: {contains: {op: scf.for}}", "", "");
}

TEST(values_by_their_uses) {
    assert_ops("op: func.call, results: {0: {used: false, as: r}}", "{r}", "19:%late ");
    assert_ops("op: '*.alloc', results: {0: {not: {used-by: {op: '*.dealloc'}}}}", "{op}",
               "9:gpu.alloc ");
    assert_ops("op: 'memref.*', operands: {any: {from: {op: gpu.alloc}}}", "", "14: ");
    assert_ops("op: '*', operands: {any: {argument-of: {op: gpu.launch}, as: v}}", "{v}", "14:%x ");
    assert_ops("op: func.call, operands: {0: {as: b}}, "
               "after: {op: memref.dealloc, operands: {0: {same-as: b}}}",
               "{b}", "19:%host ");
    assert_ops("op: memref.dealloc, operands: {0: {as: b}}, "
               "after: {op: gpu.alloc, results: {0: {same-as: b}}}",
               "{b}", "");
}

TEST(values_by_facts_of_the_analysis) {
    assert_ops("op: 'memref.*', operands: {any: {memory: [device, shared], as: b}}", "{b.memory}",
               "14:device ");
    assert_ops("op: func.func, arguments: {0: {memory: host, as: b}}", "{b}", "1:%from ");
    assert_ops("op: 'memref.*', operands: {any: {varies: true, as: v}}", "{v}", "14:%x ");
    assert_ops("op: '*', operands: {any: {freed: true, as: b}}", "{b}", "19:%host ");
    assert_ops("op: scf.for, operands: {1: {constant: '>= 8', as: n}}", "{n.constant}", "11:8 ");
    assert_ops("op: scf.for, operands: {1: {constant: '> 8'}}", "", "");
    assert_ops("op: scf.for, operands: {0: {constant: 1}, all: {constant: true}}", "", "11: ");
}

TEST(text) {
    assert_ops("text: 'TODO\\((?<who>\\w+)\\)'", "{text} for {who}", "17:TODO(gpu) for gpu ");
    assert_ops("op: memref.alloc, text: 'alignment = \\d+'", "{text}", "8:alignment = 64 ");
    assert_ops("op: gpu.alloc, text: alignment", "", "");
    assert_ops("op: memref.dealloc", "{op.text}", "18:memref.dealloc %host : memref<8xf32> ");
    assert_ops("text: 'q*'", "", "");
}

TEST(logic) {
    assert_ops("op: '*.alloc', not: {attributes: {alignment: '.*'}}", "{op}", "9:gpu.alloc ");
    assert_ops("op: 'memref.*', any: [{place: kernel}, {op: memref.alloc}]", "", "8: 14: ");
    assert_ops("op: '*', all: [{inside: {op: scf.for}}, {inside: {op: gpu.launch}}]", "",
               "14: 15: ");
}

TEST(passes_by_name_options_and_place) {
    assert_passes("pass: cse", "{pass}", "5:cse 7:cse ");
    assert_passes("pass: cse, under: 'func.*'", "", "5: ");
    assert_passes("pass: '*', options: {max-iterations: '(?<n>\\d)'}", "{pass.text} {n}",
                  "3:canonicalize{max-iterations=3} 3 ");
    assert_passes("pass: canonicalize, options: {top-down: true}", "by default", "3:by default ");
}

TEST(passes_by_their_order) {
    assert_passes("pass: cse, after: {pass: '*', as: last}", "{last}",
                  "5:canonicalize 7:buffer-deallocation-pipeline ");
    assert_passes("pass: cse, not: {before: {pass: cse}}", "", "7: ");
    assert_passes("pass: cse, after: {pass: expand-realloc}", "within", "7:within ");
}

TEST(passes_by_the_module) {
    const char *matcher = "pass: cse, not: {module: {op: 'linalg.*'}}";
    assert_string_equal(found(matcher, "none", "-p cse " MODULE), "1:none ");
    assert_string_equal(found(matcher, "none", "-p cse"), "");
    assert_string_equal(found("pass: cse, module: {op: 'linalg.*'}", "", "-p cse " MODULE), "");
}

TESTS(RUN(ops_by_name_attributes_and_types), RUN(ops_by_what_is_around_them),
      RUN(values_by_their_uses), RUN(values_by_facts_of_the_analysis), RUN(text), RUN(logic),
      RUN(passes_by_name_options_and_place), RUN(passes_by_their_order), RUN(passes_by_the_module))
