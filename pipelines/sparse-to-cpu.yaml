# Linalg on sparse tensors to the CPU, with no run-time library for the storage. It frees its
# temporaries. For a module where MLIR cannot, the name stands for sparse-own-frees-to-cpu.
version: 1
target: cpu
passes:
  - func.func:
      - linalg-generalize-named-ops # the sparsifier only reads linalg.generic
  - sparsification-and-bufferization
  - sparse-storage-specifier-to-llvm
  # Without the option, each insertion into a sparse tensor would copy all of it.
  - buffer-deallocation-pipeline: {private-function-dynamic-ownership: true}
  - convert-bufferization-to-memref
  - convert-linalg-to-loops
  - include: vector-to-cpu.yaml
