# Several causes at once.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - reconcile-unrealized-casts
  - convert-to-llvm
  - convert-scf-to-cf
  - lower-affine
  - expand-strided-metadata
