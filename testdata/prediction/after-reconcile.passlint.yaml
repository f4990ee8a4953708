# No module: conversions follow the last reconciliation.
version: 1
passes:
  - convert-arith-to-llvm
  - reconcile-unrealized-casts
  - finalize-memref-to-llvm
  - convert-func-to-llvm
