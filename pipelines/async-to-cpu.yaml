# Async ops, and parallel loops as async tasks, to coroutines for MLIR's async runtime.
version: 1
target: cpu
passes:
  - convert-linalg-to-parallel-loops
  - async-parallel-for # creates async ops, so it comes before their lowering
  - async-func-to-async-runtime
  - async-to-async-runtime
  - async-runtime-ref-counting # without it, no token or value is ever freed
  - async-runtime-ref-counting-opt
  - convert-async-to-llvm
  - include: vector-to-cpu.yaml
