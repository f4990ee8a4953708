passes = [
    # loops first
    "convert-scf-to-cf",  # needs no affine
    # then affine
    "lower-affine",
    "cse",  # last
]
pm = PassManager.parse("builtin.module(" + ",".join(passes) + ")")
