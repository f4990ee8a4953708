version: 1
inputs: [async-to-cpu.mlir]
passes:
  - include: async-to-cpu
verify: {expect: async-to-cpu.out}
