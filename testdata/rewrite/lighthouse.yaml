Pipeline:
  - pass: lower-affine
  - pass: convert-to-llvm # last
