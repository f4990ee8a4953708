# TOSA, linalg and tensor ops to the CPU, as plain loops. It frees its temporaries and leaves tensor
# arguments as they are. For a module where MLIR cannot, the name stands for tensors-in-place-to-cpu.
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
  # While a function still takes tensors, they are not writable. So its body comes first.
  - one-shot-bufferize: {allow-return-allocs-from-loops: true, unknown-type-conversion: identity-layout-map}
  - one-shot-bufferize:
      dialect-filter: func
      bufferize-function-boundaries: true
      function-boundary-type-conversion: identity-layout-map
  - one-shot-bufferize: {copy-before-write: true} # the copies that calls need
  - buffer-deallocation-pipeline # before loops become branches, which it cannot follow
  - convert-bufferization-to-memref
  - convert-linalg-to-loops
  - include: vector-to-cpu.yaml
