from mlir.passmanager import PassManager

PASSES = [
    "lower-affine",  # loops first
    "func.func(cse)",
    "convert-scf-to-cf",
]
pm = PassManager.parse("builtin.module(" + ",".join(PASSES) + ")")
