# The loop may or may not be parallel, and only a parallel one goes to OpenMP.
version: 1
inputs: [scale.mlir]
passes:
  - func.func: [affine-parallelize]
  - lower-affine
  - convert-scf-to-openmp
  - convert-openmp-to-llvm
  - convert-to-llvm
  - reconcile-unrealized-casts
