# What the probes cannot show about the effects of passes. docs/prediction.md describes the fields.
version: 1

# Ops whose regions must stay one block, so a pass that makes branches inside them fails.
single-block:
  - affine.for
  - affine.if
  - affine.parallel
  - async.execute
  - gpu.warp_execute_on_lane_0
  - linalg.*
  - memref.alloca_scope
  - memref.generic_atomic_rmw
  - sparse_tensor.*
  - tensor.*
  - tosa.*

# With one of these options set, a pass may do anything or nothing.
unsure-options:
  - allow-unknown-ops
  - allowed-dialects
  - dialect-filter
  - disable-patterns
  - enable-amx
  - enable-arm-*
  - enable-gpu-libgen
  - enable-patterns
  - enable-x86vector
  - filter-dialects
  - lower-scalable
  - lower-tensors
  - source-types
  - target-rank
  - test-analysis-only
  - vector-contract-lowering
  - vector-transpose-lowering
  - virtual-vector-size
  - vl

# They convert many dialects, so having one says nothing of what the input holds.
general-passes:
  - convert-gpu-to-nvvm
  - convert-gpu-to-rocdl
  - convert-openmp-to-llvm
  - convert-to-llvm
  - gpu-to-llvm
  - lower-host-to-llvm
  - sparsification-and-bufferization

# Each entry is laid over the measured one.
passes:
  gpu-kernel-outlining: {habits: [outlines]}
  gpu-to-llvm:
    habits: [skips-gpu-modules]
    # A launch is checked against its kernel, so the kernel's memrefs must be unpacked first.
    ops:
      gpu.func(memref): fails stays
      gpu.launch_func(retyped): gpu.launch_func
  gpu-module-to-binary:
    habits: [serialises]
    ops:
      gpu.module(!targeted): fails stays
      gpu.module(targeted): gpu.binary
  print-ir: {}
  print-op-stats: {}
  snapshot-op-locations: {}
  strip-debuginfo: {}
  tosa-to-tensor:
    ops:
      tosa.const_shape: tosa.const_shape(unused)
  view-op-graph: {}
