version: 1
inputs: [norm.mlir]
passes:
  - lower-affine
  - expand-strided-metadata
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
verify: {expect: norm.out}
