version: 1
inputs: [loops-to-nvvm.mlir]
passes:
  - include: loops-to-nvvm
verify: {expect: loops-to-nvvm.out}
