# Linalg on sparse tensors to the CPU, with no run-time library for the storage.
version: 1
target: cpu
passes:
  - func.func:
      - linalg-generalize-named-ops # the sparsifier only reads linalg.generic
  - sparsification-and-bufferization
  - sparse-storage-specifier-to-llvm
  - expand-realloc # sparse storage grows with memref.realloc
  - convert-linalg-to-loops
  - include: vector-to-cpu.yaml
