# No target is attached, and the default one lacks shuffles.
version: 1
target: nvvm
inputs: [shuffle-kernel.mlir]
passes:
  - gpu-kernel-outlining
  - gpu.module: [convert-gpu-to-nvvm]
  - gpu-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary: {format: isa}
