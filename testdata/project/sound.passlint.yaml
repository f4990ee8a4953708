version: 1
target: cpu
inputs: [count.mlir]
passes:
  - lower-affine
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
