version: 1
inputs: [sparse-own-frees-to-cpu.mlir]
passes:
  - include: sparse-own-frees-to-cpu
verify: {expect: sparse-own-frees-to-cpu.out}
