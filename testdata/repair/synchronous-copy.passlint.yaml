# Synchronous GPU ops do not lower.
version: 1
target: nvvm
inputs: [../pipelines/kernels-to-nvvm.mlir]
passes:
  - gpu-lower-to-nvvm-pipeline: {cubin-format: isa}
