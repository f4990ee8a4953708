# It takes several passes, so no single guess helps.
version: 1
target: cpu
inputs: [shape-count.mlir]
passes:
  - one-shot-bufferize: {bufferize-function-boundaries: true}
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
