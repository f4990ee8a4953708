// Each module in testdata/module/fixes/ names its pipeline in its first line, and has a golden file
// with what `fix` prints for it.
#include "testing/testing.h"

#include <glob.h>
#include <string.h>

// A folder with the module as `in.mlir`, and its pipeline as `passes.txt`.
static const char *copy_of(const char *name) {
    const char *folder = test_folder();
    const Ran ran = test_shell("cd testdata/module && cp fixes/%s.mlir %s/in.mlir && "
                               "cp $(sed -n '1s|// pipeline: ||p' fixes/%s.mlir).txt %s/passes.txt",
                               name, folder, name, folder);
    assert_int_equal(ran.status, 0);
    return folder;
}

static Ran run_in(const char *folder, const char *command) {
    return test_shell("cd %s && passlint %s in.mlir -p passes.txt", folder, command);
}

static const char *module_in(const char *folder) {
    return test_read(text_format(arena_permanent(), "%s/in.mlir", folder));
}

TEST(each_fault_is_fixed_and_the_result_runs_clean) {
    glob_t files;
    assert_int_equal(glob("testdata/module/fixes/*.mlir", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *file = strrchr(files.gl_pathv[i], '/') + 1;
        const char *name = str_copy(arena_permanent(), (Str){file, strcspn(file, ".")});
        const char *folder = copy_of(name);
        const Ran fixed = run_in(folder, "fix --write --unsafe-fixes --timeout 300");
        assert_golden(text_format(arena_permanent(), "testdata/module/fixes/%s.golden", name),
                      fixed.out);
        assert_true(strstr(fixed.out, "verified: matches") || strstr(fixed.out, "verified: runs"));
        const Ran checked = run_in(folder, "check --format concise");
        assert_int_equal(checked.status, 0);
        assert_null(strstr(checked.out, "warning"));
    }
    globfree(&files);
}

TEST(write_leaves_the_unsafe_fixes_out) {
    const char *folder = copy_of("alloca-space");
    const Ran ran = run_in(folder, "fix --write");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "list (unsafe)");
    assert_contains(module_in(folder), "%flat_private = memref.alloca()");
    assert_contains(module_in(folder), "%tile = memref.alloca()");
}

TEST(an_ignored_finding_is_not_fixed) {
    const char *folder = copy_of("stack-unscoped");
    test_shell("sed -i '2a // passlint: ignore-file[alloca-in-loop]' %s/in.mlir", folder);
    const char *before = module_in(folder);
    run_in(folder, "fix --write --no-run");
    assert_string_equal(module_in(folder), before);
}

TEST(line_ends_are_kept) {
    const char *folder = copy_of("host-registered");
    test_shell("sed -i 's/$/\\r/' %s/in.mlir", folder);
    assert_int_equal(run_in(folder, "fix --write --no-run").status, 0);
    assert_contains(module_in(folder), "gpu.host_register %stack_any : memref<*xindex>\r\n");
    assert_string_equal(test_shell("grep -c -v '\r$' %s/in.mlir", folder).out, "0\n");
}

// No fix can free the stack of a buffer that outlives its iteration.
TEST(a_fault_that_stays_does_not_hold_up_the_pipeline) {
    const char *folder = test_folder();
    test_write(folder, "passes.txt",
               "builtin.module(convert-to-llvm,reconcile-unrealized-casts)\n");
    test_write(folder, "in.mlir",
               "func.func @main() {\n"
               "  %c0 = arith.constant 0 : index\n"
               "  %c1 = arith.constant 1 : index\n"
               "  %n = arith.constant 4000 : index\n"
               "  %first = memref.alloca() : memref<512xindex>\n"
               "  scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<512xindex> {\n"
               "    %new = memref.alloca() : memref<512xindex>\n"
               "    memref.copy %old, %new : memref<512xindex> to memref<512xindex>\n"
               "    scf.yield %new : memref<512xindex>\n"
               "  }\n"
               "  return\n"
               "}\n");
    const char *before = module_in(folder);
    const Ran ran = run_in(folder, "fix --write");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "error[alloca-in-loop]");
    assert_contains(test_shell("cat %s/passes.txt", folder).out, "convert-scf-to-cf");
    assert_string_equal(module_in(folder), before);
}

// Hoisting would end the overflow, and make each iteration read its own buffer for the last one's.
TEST(an_alloca_that_is_stored_in_memory_is_not_hoisted) {
    const Ran ran = test_shell(
        "cd testdata/module && passlint fix outlives-iteration.mlir -p late.txt --no-run");
    assert_int_equal(ran.status, 1);
    assert_null(strstr(ran.out, "edit:"));
}

TEST(a_result_that_is_returned_is_not_freed) {
    const char *path = test_write(
        test_folder(), "map.mlir",
        "func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {\n"
        "  %out = tensor.empty() : tensor<8xf32>\n"
        "  %y = linalg.map { arith.negf } ins(%x : tensor<8xf32>) outs(%out : tensor<8xf32>)\n"
        "  return %y : tensor<8xf32>\n"
        "}\n");
    const Ran ran = test_shell("passlint fix %s -p testdata/module/offloaded.txt --no-run", path);
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "gpu.alloc host_shared");
    assert_null(strstr(ran.out, "dealloc"));
}

TEST(a_rule_can_ask_that_its_rewrite_keeps_the_values) {
    const char *folder = test_folder();
    test_write(
        folder, "m.mlir",
        "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n");
    const char *const script =
        "cd %s && mkdir -p ours && echo '{version: 1, id: no-add, severity: error, summary: No "
        "sum., keeps-values: %s, "
        "match: {op: arith.addi}, messages: {default: {message: a sum}}, "
        "rewrite: {text: \"%%y = arith.subi %%x, %%x : i32\", safe: true}}' >ours/no-add.yaml && "
        "passlint fix m.mlir -p to-llvm --rules ours";
    Arena *arena = arena_permanent();
    assert_ran(test_shell("%s", text_format(arena, script, folder, "false")), 0,
               "+  %y = arith.subi");
    assert_ran(test_shell("%s", text_format(arena, script, folder, "true")), 1, "error[no-add]");
}

TESTS(RUN(a_rule_can_ask_that_its_rewrite_keeps_the_values),
      RUN(an_alloca_that_is_stored_in_memory_is_not_hoisted),
      RUN(a_result_that_is_returned_is_not_freed),
      RUN(each_fault_is_fixed_and_the_result_runs_clean), RUN(write_leaves_the_unsafe_fixes_out),
      RUN(an_ignored_finding_is_not_fixed), RUN(line_ends_are_kept),
      RUN(a_fault_that_stays_does_not_hold_up_the_pipeline))
