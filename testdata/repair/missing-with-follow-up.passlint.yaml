# One missing pass brings in the need for a second.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - expand-strided-metadata
  - lower-affine
  - convert-arith-to-llvm
  - convert-math-to-llvm
  - convert-vector-to-llvm
  - finalize-memref-to-llvm
  - convert-func-to-llvm
  - reconcile-unrealized-casts
