from mlir.passmanager import PassManager

PASSES = [
    "convert-scf-to-cf",
    "lower-affine",  # loops first
    "convert-to-llvm",
]
pm = PassManager.parse("builtin.module(" + ",".join(PASSES) + ")")
