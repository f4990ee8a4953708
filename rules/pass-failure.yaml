version: 1
id: pass-failure
severity: error
summary: A pass, the translation or a back end fails, and no other rule knows why.
messages:
  default:
    message: "the pipeline fails: {message}"
doc: |
  This is the last resort. It gives MLIR's own message, at the pass that failed.
examples:
  fires:
    - pipeline: builtin.module(convert-func-to-llvm)
      target: cpu
      module: |
        func.func @one() -> i32 {
          %one = arith.constant 1 : i32
          return %one : i32
        }
  quiet:
    - pipeline: builtin.module(convert-to-llvm)
      target: cpu
      module: |
        func.func @one() -> i32 {
          %one = arith.constant 1 : i32
          return %one : i32
        }
