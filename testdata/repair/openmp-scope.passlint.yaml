# Lowering the loops first would work too, and lose the threads.
version: 1
target: cpu
inputs: [nested-loops.mlir]
passes:
  - convert-scf-to-openmp
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
