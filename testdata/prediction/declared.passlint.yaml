# The declared linalg ops become loops.
version: 1
dialects: [linalg, memref]
passes:
  - convert-linalg-to-loops
  - convert-to-llvm
  - reconcile-unrealized-casts
