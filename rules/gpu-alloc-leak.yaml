version: 1
id: gpu-alloc-leak
severity: warning
keeps-values: true
summary: A `gpu.alloc` buffer is neither freed nor handed on.
messages:
  default:
    message: this device buffer is never freed
    label: allocated here
    help: free it with `gpu.dealloc` after its last use
  maybe:
    message: on some paths, this device buffer is never freed
    label: allocated here
    help: free it with `gpu.dealloc` on every path
  run:
    message: this device buffer is never freed
    label: "{bytes}, still allocated when the program ends"
    help: free it with `gpu.dealloc` after its last use
phrases:
  other: it is lost here
  returned: returned to here
  fix-free: "free `{name}`"
doc: |
  The function that holds the buffer last returns without freeing it. A buffer that is returned to
  an unknown caller, stored in memory or passed to an external function is no leak.

  `passlint fix` adds the `gpu.dealloc`, in the form that the pipeline can lower.
examples:
  fires:
    - line: 4
      fixed: "gpu.dealloc %buffer"
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc() : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            memref.store %tx, %buffer[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
  quiet:
    - module: |
        func.func @make() -> memref<4xindex> {
          %buffer = gpu.alloc() : memref<4xindex>
          return %buffer : memref<4xindex>
        }
