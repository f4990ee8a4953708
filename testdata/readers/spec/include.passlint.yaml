version: 1
inputs: ../l*.mlir
passes:
  - lower-affine
  - include: textual.passlint.yaml
  - symbol-dce
