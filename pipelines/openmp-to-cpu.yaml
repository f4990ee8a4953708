# Parallel loops, and linalg on memrefs, to OpenMP. The program needs libomp.
version: 1
target: cpu
passes:
  - convert-linalg-to-parallel-loops
  - convert-vector-to-scf: {full-unroll: true}
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-openmp
  - convert-vector-to-llvm
  # Loop bodies are now in memref.alloca_scope, which must go before they become branches.
  - finalize-memref-to-llvm
  - convert-scf-to-cf
  - convert-to-llvm
  - convert-openmp-to-llvm
  - reconcile-unrealized-casts
