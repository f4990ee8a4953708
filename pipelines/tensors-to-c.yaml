# Tensors, linalg and loops of static sizes, to the EmitC that `mlir-translate --mlir-to-cpp` prints.
version: 1
target: emitc
passes:
  - convert-elementwise-to-linalg
  # While a function still takes tensors, they are not writable. So its body comes first.
  - one-shot-bufferize:
      unknown-type-conversion: identity-layout-map
      buffer-alignment: 0 # an aligned buffer does not become an array
  - one-shot-bufferize:
      dialect-filter: func
      buffer-alignment: 0
      bufferize-function-boundaries: true
      function-boundary-type-conversion: identity-layout-map
  - one-shot-bufferize: {copy-before-write: true, buffer-alignment: 0} # the copies that calls need
  # C returns no array, and EmitC cannot index the heap.
  - buffer-results-to-out-params: {hoist-static-allocs: true, modify-public-functions: true}
  - func.func:
      - promote-buffers-to-stack: {max-alloc-size-in-bytes: 1048576}
  - convert-linalg-to-loops
  - fold-memref-alias-ops
  - lower-affine
  - arith-expand
  - convert-math-to-emitc
  - convert-math-to-libm # for those that the pass before does not know, such as sqrt
  - convert-to-emitc
  - reconcile-unrealized-casts
