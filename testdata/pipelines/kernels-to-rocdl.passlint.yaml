version: 1
inputs: [kernels-to-nvvm.mlir]
passes:
  - include: kernels-to-rocdl
verify: {expect: kernels-to-nvvm.out}
