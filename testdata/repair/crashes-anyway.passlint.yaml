# The program is at fault, so the repair stands.
version: 1
target: cpu
inputs: [crash.mlir]
passes:
  - convert-to-llvm
