# No module: the branches of any loop need arith ops.
version: 1
passes:
  - convert-arith-to-llvm
  - convert-scf-to-cf
  - convert-cf-to-llvm
  - convert-func-to-llvm
  - reconcile-unrealized-casts
