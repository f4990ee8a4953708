version: 1
id: lost-global-value
severity: warning
severity-in-tests: note
summary: Bufferization loses a tensor that is stored in a global.
match:
  pass: one-shot-bufferize
  not:
    after:
      any: [{pass: one-shot-bufferize}, {pass: transform-interpreter, options: {entry-point: passlint_keep_state}}]
  any:
    - module:
        op: &stores [ml_program.global_store, tosa.variable_write]
        as: store
        operands:
          0:
            as: value
            any:
              - used-by: {after: {op: *stores, operands: {0: {same-as: value}}}}
              - from: {op: [arith.constant, tosa.const, ml_program.global_load, tosa.variable_read]}
    - not: {options: {bufferize-function-boundaries: true}}
      module: {op: *stores, as: store, operands: {0: {argument-of: {op: func.func}}}}
messages:
  default:
    message: "after `{pass}`, a global holds memory that nothing wrote"
    note: MLIR copies a stored tensor that is used again or is not writable, and leaves the copy empty
    help: store `bufferization.alloc_tensor() copy(...)` of the tensor; `passlint fix` adds a schedule that does
phrases:
  store: this stores the empty copy
doc: |
  One-shot bufferization takes `ml_program.global_store` to write its operand, and not to read it. Where
  the tensor must not be overwritten, the store gets a new buffer that nothing fills. That is so for one
  that is used after the store, a constant, another global, and an argument of a function whose boundary is
  not bufferized. A single call may well give the right results: the next one reads the global.

  The rule sees a later use only in the block of the store.
examples:
  fires:
    - pipeline: builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries})
      module: |
        ml_program.global private mutable @last(dense<0.0> : tensor<4xf32>) : tensor<4xf32>
        func.func @step(%x: tensor<4xf32>) -> tensor<4xf32> {
          %y = arith.negf %x : tensor<4xf32>
          ml_program.global_store @last = %y : tensor<4xf32>
          return %y : tensor<4xf32>
        }
    - pipeline: builtin.module(one-shot-bufferize)
      module: &stores-argument |
        ml_program.global private mutable @last(dense<0.0> : tensor<4xf32>) : tensor<4xf32>
        func.func @keep(%x: tensor<4xf32>) {
          ml_program.global_store @last = %x : tensor<4xf32>
          return
        }
  quiet:
    - pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries})
      module: *stores-argument
    - pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries})
      module: |
        ml_program.global private mutable @last(dense<0.0> : tensor<4xf32>) : tensor<4xf32>
        func.func @step(%x: tensor<4xf32>) -> tensor<4xf32> {
          %copy = bufferization.alloc_tensor() copy(%x) : tensor<4xf32>
          ml_program.global_store @last = %copy : tensor<4xf32>
          return %x : tensor<4xf32>
        }
