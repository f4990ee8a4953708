version: 1
id: missing-gpu-wait
severity: error
keeps-values: true
summary: A buffer is used while asynchronous GPU work on it may still be running.
messages:
  default:
    message: "{who} {verb} a buffer without waiting for the `{other}` that {other-verb} it"
    label: "{verb} it here"
    help: "{advice}"
  maybe:
    severity: warning
    message: "{who} {verb} a buffer while a `{other}` that {other-verb} it may still be running"
    label: "{verb} it here"
    help: "{advice}"
  run:
    message: "{subject} {verb} a buffer without waiting for the work that {other-verb} it"
    label: "{who} {verb} it"
    help: put a `gpu.wait` on that work's token before this, or make this depend on the token
phrases:
  run-other: "{other} {other-verb} it asynchronously"
  origin: allocated here
  other: "{other-verb} it asynchronously"
  passed: passed here
  returned: returned here
  launched: passed to the kernel here
  pass: "the two are unordered after `{pass}`"
  host: the host
  stream: another stream
  host-advice: put a `gpu.wait` on its token before this
  stream-advice: make this depend on its token, or put a `gpu.wait` on the token before this
  fix-depend: "make the other stream depend on `{name}`"
  fix-move: "move the wait for `{name}` before the use"
  fix-wait: "wait for `{name}` before the use"
doc: |
  GPU work is ordered by stream. Tokens that derive from one `gpu.wait async` share a stream, and a
  `gpu.wait` on any of them waits for all of it. A synchronous launch has a stream of its own, so
  it does not wait for copies on another. Two uses of one buffer must be ordered if either writes
  or frees it. Different subviews of a buffer are taken not to overlap, and so are two launches of
  one kernel with different `index` operands. An asynchronous `gpu.dealloc` is no wait.

  A synchronous launch that does not wait for the copy that fills its buffer is only a warning. The
  copy usually wins that race, and several of MLIR's own device tests rely on it.

  `passlint fix` moves a later wait up, adds a wait, or adds the missing dependency.
examples:
  fires:
    - line: 7
      severity: error
      fixed: "gpu.wait [%copied]"
      module: |
        func.func @show(%device: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %host = memref.alloc() : memref<4xindex>
          %start = gpu.wait async
          %copied = gpu.memcpy async [%start] %host, %device : memref<4xindex>, memref<4xindex>
          %value = memref.load %host[%c1] : memref<4xindex>
          vector.print %value : index
          return
        }
    - line: 7
      severity: warning
      module: |
        func.func @use(%device: memref<1xindex>, %host: memref<1xindex>) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %start = gpu.wait async
          %copied = gpu.memcpy async [%start] %device, %host : memref<1xindex>, memref<1xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
            %value = memref.load %device[%c0] : memref<1xindex>
            gpu.printf "%d", %value : index
            gpu.terminator
          }
          return
        }
  quiet:
    - module: |
        func.func @show(%device: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %host = memref.alloc() : memref<4xindex>
          %start = gpu.wait async
          %copied = gpu.memcpy async [%start] %host, %device : memref<4xindex>, memref<4xindex>
          gpu.wait [%copied]
          %value = memref.load %host[%c1] : memref<4xindex>
          vector.print %value : index
          return
        }
    - module: |
        func.func @show(%device: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %host = memref.alloc() : memref<4xindex>
          %start = gpu.wait async
          %copied = gpu.memcpy async [%start] %host, %device : memref<4xindex>, memref<4xindex>
          gpu.wait [%start]
          %value = memref.load %host[%c1] : memref<4xindex>
          vector.print %value : index
          return
        }
