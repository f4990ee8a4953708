version: 1
target: gpu
mlir: 9
inputs: [absent/*.mlir]
verify: {entry: [main]}
passes:
  - cse:
    top-down: true
  - include: faults.passlint.yaml
