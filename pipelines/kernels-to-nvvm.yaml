# gpu.launch and gpu.func kernels, with their host code, to NVIDIA GPUs, as PTX.
version: 1
target: nvvm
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
      - convert-gpu-to-nvvm: {has-redux: true}
  - nvvm-attach-target: {chip: sm_80, features: +ptx80}
  - convert-vector-to-llvm
  - gpu-to-llvm
  - convert-to-llvm
  - reconcile-unrealized-casts
  - gpu-module-to-binary: {format: isa} # the driver compiles PTX, so no toolkit is needed
