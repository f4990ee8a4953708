version: 1
id: kernel-misaligned-access
severity: error
summary: A kernel's load or store has an address that an NVIDIA device refuses.
messages:
  run:
    message: "a kernel {verb} at an address that is no multiple of {detail}"
    label: "{who} {verb} {extent}"
    note: a device faults with a misaligned address
    help: start the access at a multiple of {detail} bytes, or give it a smaller `alignment`
phrases:
  origin: allocated here
doc: |
  An NVIDIA device needs each access to be aligned as its op states: to the element's size, or to
  the `alignment` attribute. The usual causes are a `memref.view` at an odd byte offset, and a
  vector access that promises more than its index keeps. `verify` checks loads, stores and atomics in
  global and workgroup memory, for NVVM only.
examples:
  fires:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 8
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %start = arith.constant 2 : index
          %ones = arith.constant dense<1.0> : vector<4xf32>
          %out = gpu.alloc host_shared () : memref<8xf32>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
            vector.store %ones, %out[%start] {alignment = 16} : memref<8xf32>, vector<4xf32>
            gpu.terminator
          }
          return
        }
  quiet:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %start = arith.constant 4 : index
          %ones = arith.constant dense<1.0> : vector<4xf32>
          %out = gpu.alloc host_shared () : memref<8xf32>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
            vector.store %ones, %out[%start] {alignment = 16} : memref<8xf32>, vector<4xf32>
            gpu.terminator
          }
          return
        }
