# Parallel loops, and linalg on memrefs, to NVIDIA kernels. Their buffers must be memory that the
# device can reach: from gpu.alloc, or registered with gpu.host_register.
version: 1
target: nvvm
passes:
  - convert-linalg-to-parallel-loops
  - lower-affine # affine.parallel becomes scf.parallel
  - convert-parallel-loops-to-gpu # those that have a mapping of their own
  # A block gets up to 512 threads. The passes cannot join dimensions of loops of any rank, so the
  # second may have up to 524,280 turns, and the third 131,070.
  - scf-parallel-loop-tiling: {parallel-loop-tile-sizes: [32, 8, 2]}
  - lower-affine # the conversion finds the size of a block only in this form of a bound
  - func.func:
      - gpu-map-parallel-loops # the outer loop to blocks, the next to threads
  - convert-parallel-loops-to-gpu
  - include: kernels-to-nvvm.yaml
