// Private memory, and dynamic shared memory that the launch made too small.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i12 = arith.constant 12 : i32
  %out = memref.alloc() : memref<4xi32>
  %out_any = memref.cast %out : memref<4xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             dynamic_shared_memory_size %i12 {
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %view = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %i1, %view[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    %own = memref.alloca() : memref<2xi32>
    memref.store %i2, %own[%tx] : memref<2xi32>
    %first = memref.load %own[%c0] : memref<2xi32>
    memref.store %first, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
