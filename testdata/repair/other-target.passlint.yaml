# One pass heads for C. Moving it to where it has nothing to do would only hide that.
version: 1
target: cpu
inputs: [../examples/norm.mlir]
passes:
  - convert-arith-to-emitc
  - include: vector-to-cpu
