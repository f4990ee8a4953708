version: 1
id: use-after-dealloc
severity: error
keeps-values: true
summary: A buffer is used, or freed again, after it was freed.
messages:
  default:
    message: "`{op}` {verb} a buffer that is already freed"
    label: "{verb} it here"
    help: free it once, after its last use
  maybe:
    severity: warning
    message: "on some paths, `{op}` {verb} a buffer that is already freed"
    label: "{verb} it here"
    help: free it once, after its last use
  run:
    message: "{subject} {verb} a buffer that is already freed"
    label: "{who} {verb} it"
    help: free it once, after its last use
  run-scope:
    message: "a kernel {verb} a stack buffer after its scope has ended"
    label: "{who} {verb} it"
    help: allocate it outside that scope
phrases:
  run-scope-end: its scope ends here
  origin: allocated here
  other: freed here
  confirmed: the program was run, and it does so
  passed: passed here
  returned: returned here
  launched: passed to the kernel here
  pass: "it is freed too early after `{pass}`"
  fix-move: "free `{name}` after its last use"
  fix-remove: "remove the early dealloc of `{name}`"
doc: |
  This covers `gpu.dealloc` and `memref.dealloc`, through views, calls, returns and the iterations
  of a loop. Reading the shape of a freed buffer is no fault.

  `passlint fix` moves the dealloc to the end of the block that holds the buffer last, or removes a
  second one. That is unsafe where it changes which function frees the buffer, and where the fault is
  only on some paths.
examples:
  fires:
    - line: 8
      severity: error
      fixed: "gpu.dealloc %buffer : memref<4xindex>\n  return"
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc() : memref<4xindex>
          gpu.dealloc %buffer : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            memref.store %tx, %buffer[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
  quiet:
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc() : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            memref.store %tx, %buffer[%tx] : memref<4xindex>
            gpu.terminator
          }
          gpu.dealloc %buffer : memref<4xindex>
          return
        }
