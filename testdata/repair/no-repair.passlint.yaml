# Nothing lowers an EmitC op to LLVM.
version: 1
target: cpu
inputs: [foreign-op.mlir]
passes:
  - convert-arith-to-llvm
