version: 1
id: shared-memory-overlap
severity: warning
summary: A kernel has both dynamic and static workgroup memory, which can overlap on an NVIDIA device.
messages:
  run:
    message: "on a device, the dynamic shared memory of `{kernel}` can overlap its workgroup buffers"
    label: this kernel uses both
    note: the emulator keeps them apart, so a device may compute something else
    help: take every buffer from `gpu.dynamic_shared_memory`, with `memref.view`
doc: |
  MLIR 22 lowers `gpu.dynamic_shared_memory` to an internal array of no size. The PTX then declares
  it as one static byte and not as `.extern`, so the kernel's other workgroup buffers can lie right
  behind it, inside what the kernel takes for dynamic memory. Nothing fails, and results are wrong.

  `verify` warns when it launches such a kernel. Either kind of memory alone is sound.
examples:
  fires:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 5
      severity: warning
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %size = arith.constant 8 : i32
          %one = arith.constant 1 : i8
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
                     dynamic_shared_memory_size %size workgroup(%tile : memref<4xi8, #gpu.address_space<workgroup>>) {
            %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
            memref.store %one, %bytes[%tx] : memref<?xi8, #gpu.address_space<workgroup>>
            memref.store %one, %tile[%tx] : memref<4xi8, #gpu.address_space<workgroup>>
            gpu.printf "done"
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
          %size = arith.constant 8 : i32
          %one = arith.constant 1 : i8
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
                     dynamic_shared_memory_size %size {
            %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
            memref.store %one, %bytes[%tx] : memref<?xi8, #gpu.address_space<workgroup>>
            gpu.printf "done"
            gpu.terminator
          }
          return
        }
