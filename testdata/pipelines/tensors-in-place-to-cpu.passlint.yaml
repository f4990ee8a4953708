version: 1
inputs: [../models/printing.mlir]
passes:
  - include: tensors-in-place-to-cpu
