# It works for the first two inputs, and the repair must work for all three.
version: 1
target: cpu
inputs: [../examples/norm.mlir, ../pipelines/to-llvm.mlir, ../pipelines/async-to-cpu.mlir]
passes:
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
