# Linalg on sparse tensors to the CPU, for a module that frees its tensors itself, with
# bufferization.dealloc_tensor. `sparsification-and-bufferization` alone would drop those ops.
version: 1
target: cpu
passes:
  - func.func:
      - lower-vector-mask
      - lower-vector-multi-reduction
  - sparsifier: {enable-runtime-library: false}
  - convert-to-llvm # for the ops that the sparsifier leaves
  - reconcile-unrealized-casts
