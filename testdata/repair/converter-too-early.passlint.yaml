# Loops become arith ops after arith is converted.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - expand-strided-metadata
  - lower-affine
  - convert-arith-to-llvm
  - convert-scf-to-cf
  - convert-math-to-llvm
  - convert-vector-to-llvm
  - finalize-memref-to-llvm
  - convert-cf-to-llvm
  - convert-func-to-llvm
  - reconcile-unrealized-casts
