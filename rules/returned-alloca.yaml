version: 1
id: returned-alloca
severity: warning
severity-in-tests: note
summary: A function returns a buffer on its own stack.
match:
  op: memref.alloca
  results:
    0: {as: buffer, used-by: {op: [func.return, gpu.return], as: return}}
messages:
  default:
    message: "`{buffer}` is returned, but lives only as long as its function"
    label: this is on the stack
    note: this lowers without a word, and the caller reads memory that later calls overwrite
    help: "use `memref.alloc`, or let the caller pass the buffer in"
phrases:
  return: returned here
doc: |
  The stack frame is gone when the function returns. The program may still seem to work, until
  another call or an optimisation uses that memory.

  The rule looks at the direct uses of the alloca, and does not follow views or calls.
examples:
  fires:
    - module: |
        func.func @f() -> memref<4xf32> {
          %a = memref.alloca() : memref<4xf32>
          return %a : memref<4xf32>
        }
      line: 2
  quiet:
    - module: |
        func.func @f(%x: f32) -> (f32, memref<f32>) {
          %a = memref.alloca() : memref<f32>
          %b = memref.alloc() : memref<f32>
          memref.store %x, %a[] : memref<f32>
          %y = memref.load %a[] : memref<f32>
          return %y, %b : f32, memref<f32>
        }
