# Nothing to repair.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
