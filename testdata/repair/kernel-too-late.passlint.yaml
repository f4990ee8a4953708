# The kernel is converted before its loop is.
version: 1
target: nvvm
inputs: [loop-kernel.mlir]
passes:
  - gpu-kernel-outlining
  - gpu.module: [convert-gpu-to-nvvm]
  - lower-affine
  - convert-scf-to-cf
  - nvvm-attach-target
  - gpu-to-llvm
  - gpu-module-to-binary: {format: isa}
  - reconcile-unrealized-casts
