version: 1
inputs: [squares.mlir]
passes: [convert-scf-to-cf, convert-vector-to-llvm, convert-to-llvm]
verify: {expect: squares.out}
