version: 1
inputs: [vector-to-cpu.mlir]
passes:
  - include: vector-to-cpu
verify: {expect: vector-to-cpu.out}
