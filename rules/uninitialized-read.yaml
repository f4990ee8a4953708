version: 1
id: uninitialized-read
severity: error
keeps-values: true
summary: A CPU program uses memory that nothing wrote.
messages:
  accumulator:
    severity: warning
    message: "`{op}` accumulates into memory that nothing wrote"
    label: reads the old value here
    note: fresh memory is often zero by luck, so the result may look right until a buffer is reused
    help: give it a starting value first, such as zero with `linalg.fill`
  run:
    message: what the program gives depends on memory that nothing wrote
    label: this reads it
    help: write it first, as with `linalg.fill`
phrases:
  origin: allocated here
  passed: passed here
  returned: returned here
  fix-fill: "fill `{name}` with zero"
  confirmed: the program was run, and what it gives does depend on that memory
doc: |
  `verify` fills fresh memory with a pattern, on the heap and on the stack. If the program reads the
  pattern, it is run again with other fills. The read is a fault only if the outcome changes with
  them, so copying unwritten bytes or computing on padding is none.

  `check` finds an op or a loop that accumulates into `tensor.empty` or a fresh allocation, as
  `linalg.matmul` does into its output. For a linalg op that sums, `passlint fix` adds a `linalg.fill`.
examples:
  fires:
    - line: 3
      severity: warning
      fixed: linalg.fill
      module: |
        func.func @dot(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<f32> {
          %sum = tensor.empty() : tensor<f32>
          %dot = linalg.dot ins(%x, %y : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
          return %dot : tensor<f32>
        }
    - command: verify
      pipeline: builtin.module(convert-to-llvm)
      line: 7
      module: |
        func.func @main() -> i32 {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %seven = arith.constant 7 : i32
          %pair = memref.alloca() : memref<2xi32>
          memref.store %seven, %pair[%c0] : memref<2xi32>
          %second = memref.load %pair[%c1] : memref<2xi32>
          return %second : i32
        }
  quiet:
    - command: verify
      pipeline: builtin.module(convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
      module: |
        func.func @main() -> i32 {
          %c0 = arith.constant 0 : index
          %seven = arith.constant 7 : i32
          %pair = memref.alloca() : memref<2xi32>
          memref.store %seven, %pair[%c0] : memref<2xi32>
          %both = vector.load %pair[%c0] : memref<2xi32>, vector<2xi32>
          %twice = arith.addi %both, %both : vector<2xi32>
          %first = vector.extract %twice[0] : i32 from vector<2xi32>
          return %first : i32
        }
