version: 1
inputs: [tensors-to-cpu.mlir]
passes:
  - include: tensors-to-cpu
verify: {expect: tensors-to-cpu.out}
