version: 1
id: bad-launch-size
severity: error
keeps-values: true
summary: A device would refuse the sizes of this launch.
messages:
  default:
    message: no device takes this launch
    label: &too-large "{measure} is {size}, and may be at most {limit}"
    note: &skipped MLIR's runtime only prints an error and goes on, so the kernel's results are silently missing
    help: &tile tile the work so that each size fits, as `scf-parallel-loop-tiling` does for a mapped loop
  nvidia: {message: no NVIDIA device takes this launch, label: *too-large, note: *skipped, help: *tile}
  untargeted:
    {severity: warning, message: no NVIDIA device takes this launch, label: *too-large, note: *skipped, help: *tile}
  empty:
    message: no device takes this launch
    label: "{measure} is {size}, and must be at least 1"
    help: launch only when there is work
  run:
    message: "a device would refuse this launch of `{kernel}`"
    label: "{detail}"
    note: *skipped
phrases:
  pass: "the launch has this size after `{pass}`"
  threads: the number of threads in a block
  grid-x: the grid size in x
  grid-y: the grid size in y
  grid-z: the grid size in z
  block-x: the block size in x
  block-y: the block size in y
  block-z: the block size in z
doc: |
  Every size must be at least 1, and a block has at most 1024 threads. On NVIDIA a block is at most
  64 deep in z, and a grid at most 65535 in y and z. A block must fit the size that the kernel was
  compiled for, and a grid must be a multiple of its clusters. Workgroup memory and clusters must fit
  the chip that the pipeline names: most NVIDIA chips let a kernel declare 48 KiB, and give more only
  as dynamic shared memory. `check` looks at constant sizes, also those of a launch that a pass makes. `verify`
  checks the sizes that the program computes, and skips such a launch.
examples:
  fires:
    - pipeline: gpu-lower-to-nvvm-pipeline
      line: 4
      says: no NVIDIA device
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %rows = arith.constant 100000 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %rows, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
            gpu.printf ""
            gpu.terminator
          }
          return
        }
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 6
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 1025 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            gpu.printf ""
            gpu.terminator
          }
          return
        }
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 6
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 0 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            gpu.printf ""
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
          %n = arith.constant 1024 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            gpu.printf ""
            gpu.terminator
          }
          return
        }
