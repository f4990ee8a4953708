version: 1
inputs: [sparse-to-cpu.mlir]
passes:
  - include: sparse-to-cpu
verify: {expect: sparse-to-cpu.out}
