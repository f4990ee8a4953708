version: 1
id: host-memory-on-device
severity: error
keeps-values: true
summary: A kernel reads or writes host memory that the device cannot reach.
messages:
  default:
    message: "a kernel {verb} host memory"
    label: "{verb} it on the device"
    note: the pipeline lowers this without a word, and the device faults with an illegal address
    help: allocate it with `gpu.alloc host_shared`, register it with `gpu.host_register`, or copy it to a `gpu.alloc` buffer
  maybe:
    severity: warning
    message: "on some paths, a kernel {verb} host memory"
    label: "{verb} it on the device"
    help: allocate it with `gpu.alloc host_shared`, or register it with `gpu.host_register` on every path
  external:
    severity: warning
    message: "a kernel {verb} host memory, unless an external function registers it"
    label: "{verb} it on the device"
    help: allocate it with `gpu.alloc host_shared`, or register it with `gpu.host_register`
  predicted:
    severity: warning
    message: "this is likely to become a kernel that {verb} host memory"
    label: "{verb} it"
    note: this is predicted from the passes in the pipeline; check without `--static` to be sure
    help: give it a buffer from `gpu.alloc host_shared` to work on
  tensor:
    severity: warning
    message: "a kernel {verb} a tensor that is likely to become host memory"
    label: "{verb} it on the device"
    note: this is predicted from the passes in the pipeline; check without `--static` to be sure
    help: give it a buffer from `gpu.alloc host_shared`, with `bufferization.to_tensor`
  run:
    message: "{subject} {verb} host memory as if it were the device's"
    label: "{who} {verb} it"
    help: allocate it with `gpu.alloc host_shared`, register it with `gpu.host_register`, or copy it to a `gpu.alloc` buffer
  run-part:
    message: "a kernel {verb} a part of a host buffer that is not registered"
    label: "{who} {verb} it"
    help: give `gpu.host_register` the whole buffer
  run-strided:
    message: a view with gaps is registered
    label: its strides are not dense
    note: MLIR's runtime registers only as many bytes as the view has elements, so the device cannot reach the last ones
    help: give `gpu.host_register` the buffer that the view is taken from
phrases:
  origin: allocated on the host here
  other: no longer registered after this
  part: only this part is registered
  external: given to an external function here
  passed: passed here
  returned: returned here
  launched: passed to the kernel here
  pass: "it reaches a kernel after `{pass}`"
  help-without-sharing: register it with `gpu.host_register`, or copy it to a `gpu.alloc` buffer
  fix-pass-copy: "give the kernel the device copy `{name}`"
  fix-share: "allocate `{name}` with `gpu.alloc host_shared`"
  fix-copy: "make `{name}` a `host_shared` copy of the global"
  fix-register: "register `{name}` where it is made"
  fix-register-copy: "make `{name}` a registered copy of the global"
  fix-tensor: "give `{name}` a buffer that the device can reach"
doc: |
  `memref.alloc`, `memref.alloca`, `malloc` and globals give pageable host memory. A kernel can be
  handed a pointer to it, and faults at the first access that is past what is registered. Memory is
  followed through views, pointers, descriptors, other memory, calls and control flow. Reading only
  a buffer's shape is no fault, and neither is memory of unknown origin, such as the argument of a
  public function that nothing calls.

  The pipeline can make this fault: bufferization allocates on the host, and a later pass maps the
  loop to the GPU.

  Where the program keeps an up-to-date device copy of the buffer, `passlint fix` gives the kernel
  that. Otherwise it allocates the buffer with `gpu.alloc host_shared`, and copies a global into such
  a buffer and, if it is written, back. It registers the buffer where the pipeline has
  `gpu-async-region`, which breaks a `host_shared` allocation.
examples:
  fires:
    - line: 7
      severity: error
      fixed: "gpu.alloc host_shared"
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = memref.alloc() : memref<4xindex>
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
          %buffer = memref.alloc() : memref<4xindex>
          %any = memref.cast %buffer : memref<4xindex> to memref<*xindex>
          gpu.host_register %any : memref<*xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            memref.store %tx, %buffer[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
    - module: |
        func.func @fill(%buffer: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            memref.store %tx, %buffer[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
