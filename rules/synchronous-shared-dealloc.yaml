version: 1
id: synchronous-shared-dealloc
severity: error
keeps-values: true
summary: No pipeline lowers a synchronous `gpu.dealloc` of a `host_shared` buffer.
messages:
  default:
    message: no pipeline lowers a synchronous `gpu.dealloc` of a `host_shared` buffer
    label: freed here
    note: only the `async` form lowers, and `gpu-async-region`, which makes it, breaks the allocation
    help: write `gpu.dealloc async`, with a `gpu.wait` before and after it
phrases:
  origin: allocated here
  pass: "it is freed like this after `{pass}`"
  fix-async: "free `{name}` with `gpu.dealloc async`"
  fix-register: "make `{name}` registered host memory"
doc: |
  `gpu-to-llvm` lowers only an asynchronous `gpu.dealloc`, and only a synchronous
  `gpu.alloc host_shared`. `gpu-async-region` makes both asynchronous.

  `passlint fix` writes the asynchronous dealloc. Where the pipeline has `gpu-async-region`, or other
  ops need it, the buffer becomes registered host memory.
examples:
  fires:
    - line: 3
      fixed: gpu.dealloc async
      module: |
        func.func @main() {
          %buffer = gpu.alloc host_shared () : memref<4xf32>
          gpu.dealloc %buffer : memref<4xf32>
          return
        }
  quiet:
    - module: |
        func.func @main() {
          %buffer = gpu.alloc host_shared () : memref<4xf32>
          %idle = gpu.wait async
          %freed = gpu.dealloc async [%idle] %buffer : memref<4xf32>
          gpu.wait [%freed]
          return
        }
