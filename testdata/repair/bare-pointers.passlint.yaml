# `convert-to-llvm` in front would work too, and ignore the option.
version: 1
target: cpu
inputs: [dynamic-call.mlir]
passes:
  - convert-func-to-llvm: {use-bare-ptr-memref-call-conv: true}
  - convert-to-llvm
  - reconcile-unrealized-casts
