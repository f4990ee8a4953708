# The kernels have no target to be serialised for.
version: 1
target: nvvm
inputs: [../repair/loop-kernel.mlir]
passes:
  - gpu-kernel-outlining
  - lower-affine
  - convert-scf-to-cf
  - gpu.module: [convert-gpu-to-nvvm]
  - gpu-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary: {format: isa}
