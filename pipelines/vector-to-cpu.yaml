# Vector, math and complex ops, with loops and memrefs, to the CPU.
version: 1
target: cpu
passes:
  - func.func:
      - lower-vector-mask
      - lower-vector-multi-reduction
  - convert-vector-to-scf: {full-unroll: true} # unrolled, a transfer takes no stack space
  - convert-complex-to-standard
  - convert-math-to-llvm
  - convert-math-to-libm # what LLVM has no intrinsic for, such as erf
  - arith-expand
  - memref-expand # a reshape to a computed shape
  - convert-vector-to-llvm
  - include: to-llvm.yaml
