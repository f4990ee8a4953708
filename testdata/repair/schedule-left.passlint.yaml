# The schedule has done its work, and does not translate.
version: 1
target: cpu
inputs: [scheduled.mlir]
passes:
  - transform-interpreter
  - convert-linalg-to-loops
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
