# The common end of every CPU lowering: from loops, memrefs and arithmetic to the LLVM dialect.
version: 1
target: cpu
passes:
  - expand-strided-metadata # views become offsets, computed with affine.apply
  - lower-affine
  - convert-scf-to-cf
  - convert-to-llvm
  - reconcile-unrealized-casts
