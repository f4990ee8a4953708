version: 1
inputs: [openmp-to-cpu.mlir]
passes:
  - include: openmp-to-cpu
verify: {expect: openmp-to-cpu.out}
