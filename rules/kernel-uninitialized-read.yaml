version: 1
id: kernel-uninitialized-read
severity: error
keeps-values: true
summary: A kernel uses device, workgroup or private memory that nothing wrote.
messages:
  run:
    message: "a kernel reads {storage} memory that nothing wrote"
    label: "{who} reads {extent}"
    help: store to it first or, in device memory, use `gpu.memset` or `gpu.memcpy`
  run-mbarrier:
    message: a kernel uses an mbarrier that is not initialised
    label: "in {who}"
    help: put `mbarrier.init` and then a `gpu.barrier` before this
  accumulator:
    severity: warning
    message: a kernel accumulates into memory that nothing wrote
    label: reads the old value here
    help: write it first, with a kernel, `gpu.memset` or `gpu.memcpy`
phrases:
  origin: allocated here
  passed: passed here
  returned: returned here
doc: |
  Memory from `gpu.alloc` starts with whatever was there before, and so do workgroup memory in each
  block and a kernel's `memref.alloca`. `verify` reports a load of it when the value matters: when it
  reaches a store, an address, a branch, a print or another thread. A value that is dropped, or that
  a `select` leaves out, is no fault. `check` finds a kernel that accumulates into a fresh buffer.
examples:
  fires:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 8
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 4 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            %old = memref.load %out[%tx] : memref<4xindex>
            %new = arith.addi %old, %c1 : index
            memref.store %new, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
  quiet:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 4 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            %old = memref.load %out[%tx] : memref<4xindex>
            %is_late = arith.cmpi ugt, %tx, %n : index
            %new = arith.select %is_late, %old, %tx : index
            memref.store %new, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
