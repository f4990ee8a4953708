version: 1
id: device-memory-on-host
severity: error
keeps-values: true
summary: The host reads or writes memory that lives only on the device.
messages:
  default:
    message: "the host {verb} device memory"
    label: "{verb} it on the host"
    help: copy it to a host buffer with `gpu.memcpy`, or allocate it with `gpu.alloc host_shared`
  maybe:
    severity: warning
    message: "on some paths, the host {verb} device memory"
    label: "{verb} it on the host"
    help: copy it to a host buffer with `gpu.memcpy`, or allocate it with `gpu.alloc host_shared`
  run:
    message: "the host {verb} {storage} memory as if it were its own"
    label: "{verb} it on the host"
    help: copy it to a host buffer with `gpu.memcpy`, or allocate it with `gpu.alloc host_shared`; free it with `gpu.dealloc`
  run-rocm:
    message: "the host {verb} device memory"
    label: "{verb} it on the host"
    note: MLIR's ROCm runtime ignores `host_shared`
    help: copy it to a host buffer with `gpu.memcpy`, or allocate it on the host and register it with `gpu.host_register`
phrases:
  origin: allocated on the device here
  passed: passed here
  returned: returned here
  pass: "the host touches it after `{pass}`"
  help-without-sharing: this target's runtime ignores `host_shared`, so copy it to a host buffer with `gpu.memcpy`, or use host memory and `gpu.host_register`
  fix-share: "allocate `{name}` with `host_shared`"
  fix-copy: "give the host a copy of `{name}` to work on"
  fix-register: "allocate `{name}` on the host, and register it"
doc: |
  A `gpu.alloc` without `host_shared` gives an address that only the device can use. A load, a
  store, a `memref.copy` or a call such as `printMemrefF32` on the host ends in a segmentation
  fault. A loop that the pipeline turns into a kernel is no fault.

  `passlint fix` makes the allocation `host_shared`. Where the pipeline has `gpu-async-region`,
  which breaks that, it gives the host a copy to work on, or else moves the buffer to registered
  host memory.
examples:
  fires:
    - line: 5
      severity: error
      fixed: "gpu.memcpy %buffer_host, %buffer"
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc() : memref<4xindex>
          %value = memref.load %buffer[%c1] : memref<4xindex>
          vector.print %value : index
          gpu.dealloc %buffer : memref<4xindex>
          return
        }
  quiet:
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc host_shared () : memref<4xindex>
          memref.store %c4, %buffer[%c1] : memref<4xindex>
          return
        }
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %buffer = gpu.alloc(%c4) : memref<?xf32>
          %c0 = arith.constant 0 : index
          %size = memref.dim %buffer, %c0 : memref<?xf32>
          vector.print %size : index
          return
        }
