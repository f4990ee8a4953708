#include "testing/testing.h"

#include <string.h>

static const char *shown(const char *arguments) {
    const Ran ran = test_shell("passlint pass %s", arguments);
    assert_int_equal(ran.status, 0);
    return ran.out;
}

static void assert_refused(const char *arguments, const char *help) {
    const Ran ran = test_shell("passlint pass %s", arguments);
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, help);
}

TEST(lists_the_passes_of_one_release) {
    assert_contains(shown(""), "\nfinalize-memref-to-llvm ");
    assert_null(strstr(shown(""), "\nconvert-memref-to-llvm "));
    assert_contains(shown("--mlir 16"), "\nconvert-memref-to-llvm ");
    assert_null(strstr(shown("--mlir 16"), "\nfinalize-memref-to-llvm "));
}

TEST(every_pass_of_the_oldest_and_the_newest_release_has_an_entry) {
    const char *releases[] = {"14", "22"};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        const Ran ran = test_shell("names=$(passlint pass --mlir %s | cut -d' ' -f1); "
                                   "test $(passlint pass --mlir %s $names | grep -c '^  releases') "
                                   "= $(echo $names | wc -w)",
                                   releases[i], releases[i]);
        assert_int_equal(ran.status, 0);
    }
}

TEST(an_entry_has_history_effects_and_expansion) {
    assert_contains(shown("gpu-to-cubin"), "replaced by nvvm-attach-target");
    assert_contains(shown("convert-func-to-llvm"), "leaves arith.* to convert-arith-to-llvm");
    assert_contains(shown("createLowerAffinePass"), "affine.for");
    assert_contains(shown("lower-affine"), "lower-affine: Lower ");
    assert_contains(shown("convert-index-to-llvm"), "default: 0\n              Bitwidth ");
    assert_contains(shown("gpu-lower-to-nvvm-pipeline"), "gpu.module(convert-gpu-to-nvvm");
}

TEST(says_what_lowers_an_op_in_the_names_of_the_release) {
    assert_contains(shown("--for memref.subview"), "expand-strided-metadata\n");
    assert_contains(shown("--for tosa.add"), "func.func(tosa-to-linalg)\n");
    assert_contains(shown("--for memref.load --mlir 16"), "convert-memref-to-llvm\n");
    assert_contains(shown("--for llvm.add"), "needs no lowering");
}

TEST(a_wrong_name_gets_a_hint) {
    assert_refused("lower-afine", "did you mean `lower-affine`?");
    assert_refused("memref.subview", "passlint pass --for memref.subview");
    assert_refused("--for memref.subveiw", "did you mean `memref.subview`?");
    assert_refused("--for vector.splat", "had it");
}

TESTS(RUN(lists_the_passes_of_one_release),
      RUN(every_pass_of_the_oldest_and_the_newest_release_has_an_entry),
      RUN(an_entry_has_history_effects_and_expansion),
      RUN(says_what_lowers_an_op_in_the_names_of_the_release), RUN(a_wrong_name_gets_a_hint))
