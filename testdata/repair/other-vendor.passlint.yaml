# The kernel is lowered for one vendor, and compiled for the other.
version: 1
target: nvvm
inputs: [loop-kernel.mlir]
passes:
  - lower-affine
  - convert-scf-to-cf
  - gpu-kernel-outlining
  - gpu.module: [convert-gpu-to-nvvm]
  - rocdl-attach-target
  - gpu-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary: {format: isa}
