version: 1
passes:
  - func.func: &tidy
      - canonicalize
      - cse
  - lower-affine
  - func.func: *tidy
