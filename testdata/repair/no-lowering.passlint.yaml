# The nearest pipeline is the one that was given.
version: 1
target: cpu
inputs: [softmax.mlir]
passes:
  - one-shot-bufferize: {bufferize-function-boundaries: true}
  - convert-linalg-to-loops
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
