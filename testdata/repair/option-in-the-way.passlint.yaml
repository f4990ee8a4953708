# A debugging option was left on.
version: 1
target: cpu
inputs: [../pipelines/tensors-to-cpu.mlir]
passes:
  - func.func: [tosa-to-linalg-named, tosa-to-linalg, tosa-to-arith]
  - one-shot-bufferize: {bufferize-function-boundaries: true, test-analysis-only: true}
  - convert-linalg-to-loops
  - include: to-llvm
