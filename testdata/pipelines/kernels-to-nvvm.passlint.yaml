version: 1
inputs: [kernels-to-nvvm.mlir]
passes:
  - include: kernels-to-nvvm
verify: {expect: kernels-to-nvvm.out}
