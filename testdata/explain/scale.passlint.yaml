version: 1
inputs: [scale.mlir]
passes:
  - gpu-kernel-outlining
  - convert-scf-to-cf
  - gpu.module: [convert-gpu-to-nvvm]
  - lower-affine
  - nvvm-attach-target: {chip: sm_70}
  - gpu-module-to-binary: {format: isa}
  - gpu-to-llvm
