# Nothing here converts loops, and no declared dialect has any. `toy` is the user's own.
version: 1
dialects: [arith, memref, toy]
passes:
  - convert-to-llvm
  - reconcile-unrealized-casts
