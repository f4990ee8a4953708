# No module, and the converter runs again.
version: 1
passes:
  - convert-arith-to-llvm
  - convert-scf-to-cf
  - convert-arith-to-llvm
  - convert-cf-to-llvm
  - convert-func-to-llvm
  - reconcile-unrealized-casts
