version: 1
inputs: [to-llvm.mlir]
passes:
  - include: to-llvm
verify: {expect: to-llvm.out}
