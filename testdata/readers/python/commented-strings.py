pm = PassManager.parse(
    "builtin.module("
    "convert-scf-to-cf,"  # needs no affine
    # then affine
    "lower-affine,"  # makes scf
    "cse)")  # last
