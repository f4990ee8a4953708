# As tensors-to-cpu, but a function may write into a tensor that it is given. That saves copies, and
# takes a module that passes an unranked tensor to a call, as to printMemrefF32.
version: 1
target: cpu
passes:
  - func.func:
      - tosa-infer-shapes
      - tosa-to-scf
      - tosa-to-linalg-named # convolutions, pooling and matmul: the next pass skips them
      - tosa-to-linalg
  - tosa-to-tensor
  - tosa-to-arith: {include-apply-rescale: true}
  - canonicalize # drops the shape constants that nothing uses any more
  - convert-elementwise-to-linalg # arith and math ops on whole tensors
  - one-shot-bufferize:
      allow-return-allocs-from-loops: true
      bufferize-function-boundaries: true
      function-boundary-type-conversion: identity-layout-map
  - buffer-deallocation-pipeline # before loops become branches, which it cannot follow
  - convert-bufferization-to-memref
  - convert-linalg-to-loops
  - include: vector-to-cpu.yaml
