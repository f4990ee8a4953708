# No module, and no claim to reach LLVM.
version: 1
passes:
  - convert-arith-to-llvm
  - convert-scf-to-cf
