version: 1
inputs: [loop.mlir]
passes:
    -   "convert-scf-to-cf"  # größe
    -   lower-affine
    -   convert-to-llvm