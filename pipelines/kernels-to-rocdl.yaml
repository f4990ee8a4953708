# gpu.launch and gpu.func kernels, with their host code, to AMD GPUs.
version: 1
target: rocdl
passes:
  - convert-linalg-to-loops
  - gpu-launch-sink-index-computations # constants stay constants, not kernel arguments
  - gpu-kernel-outlining
  # A synchronous gpu.alloc or gpu.memcpy only lowers after this. It breaks `host_shared`
  # allocations, so leave it out for a module that has one.
  - func.func:
      - gpu-async-region
  # On the top module, these reach the host and the kernels alike.
  - convert-vector-to-scf: {full-unroll: true}
  - expand-strided-metadata
  - lower-affine
  - convert-scf-to-cf
  - gpu.module:
      - convert-gpu-to-rocdl: {chipset: gfx90a, runtime: HIP}
  - rocdl-attach-target: {chip: gfx90a}
  - convert-vector-to-llvm
  - gpu-to-llvm
  - convert-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary # `mlir-opt` needs ROCm for this; passlint does not
