# The nested pass cannot see all that it must convert.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-cf
  - convert-math-to-llvm
  - convert-vector-to-llvm
  - finalize-memref-to-llvm
  - convert-cf-to-llvm
  - convert-func-to-llvm
  - func.func: [convert-arith-to-llvm]
  - reconcile-unrealized-casts
