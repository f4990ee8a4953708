# The reduction lowers once it is known to be uniform.
version: 1
target: nvvm
inputs: [block-sum.mlir]
passes:
  - gpu-kernel-outlining
  - gpu.module: [convert-gpu-to-nvvm]
  - nvvm-attach-target: {chip: sm_70}
  - gpu-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary: {format: isa}
