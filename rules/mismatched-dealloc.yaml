version: 1
id: mismatched-dealloc
severity: warning
severity-in-tests: note
summary: A buffer is freed by an op that does not go with the one that made it.
match:
  op: [memref.dealloc, gpu.dealloc]
  any:
    - op: memref.dealloc
      operands:
        0: {as: buffer, from: {op: [gpu.alloc, memref.alloca, memref.get_global], as: maker}}
    - op: gpu.dealloc
      operands:
        -1: {as: buffer, from: {op: [memref.alloc, memref.alloca, memref.get_global], as: maker}}
messages:
  default:
    message: "`{op}` cannot free `{buffer}`, which comes from `{maker}`"
    note: this lowers without a word, and fails when it runs
    help: "free a `memref.alloc` with `memref.dealloc`, a `gpu.alloc` with `gpu.dealloc`, and nothing else"
phrases:
  maker: it comes from here
doc: |
  `memref.dealloc` becomes a call of `free`, and `gpu.dealloc` a call of the driver. Each accepts
  only what its own allocator gave. The stack and globals are never freed.

  The rule looks at the op that gives the operand, and does not follow views or calls.
examples:
  fires:
    - module: |
        func.func @f() {
          %a = memref.alloca() : memref<4xf32>
          memref.dealloc %a : memref<4xf32>
          return
        }
      line: 3
      says: which comes from `memref.alloca`
    - module: |
        func.func @f() {
          %a = memref.alloc() : memref<4xf32>
          %t = gpu.wait async
          %u = gpu.dealloc async [%t] %a : memref<4xf32>
          gpu.wait [%u]
          return
        }
      line: 4
  quiet:
    - module: |
        func.func @f(%given: memref<4xf32>) {
          %a = memref.alloc() : memref<4xf32>
          %b = gpu.alloc () : memref<4xf32>
          %c = memref.alloca() : memref<4xf32>
          memref.dealloc %a : memref<4xf32>
          gpu.dealloc %b : memref<4xf32>
          memref.dealloc %given : memref<4xf32>
          return
        }
