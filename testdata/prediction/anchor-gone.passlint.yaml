# No module: the functions are gone before the nest runs.
version: 1
passes:
  - convert-func-to-llvm
  - func.func: [convert-scf-to-cf]
  - convert-to-llvm
  - reconcile-unrealized-casts
