# The converter is there, and cannot take the layout.
version: 1
target: cpu
inputs: [tiled-layout.mlir]
passes:
  - lower-affine
  - convert-to-llvm
  - reconcile-unrealized-casts
