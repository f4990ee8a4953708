// A stack buffer and an unregistered one reach a kernel, and the host reads device memory.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i3 = arith.constant 3 : i32
  %stack = memref.alloca() : memref<4xi32>
  %heap = memref.alloc() : memref<4xi32>
  %heap_any = memref.cast %heap : memref<4xi32> to memref<*xi32>
  gpu.host_register %heap_any : memref<*xi32>
  gpu.host_unregister %heap_any : memref<*xi32>
  %t0 = gpu.wait async
  %device, %t1 = gpu.alloc async [%t0] () : memref<4xi32>
  gpu.wait [%t1]
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %i1, %stack[%tx] : memref<4xi32>
    memref.store %i2, %heap[%tx] : memref<4xi32>
    memref.store %i3, %device[%tx] : memref<4xi32>
    gpu.terminator
  }
  %value = memref.load %device[%c0] : memref<4xi32>
  vector.print %value : i32
  %u0 = gpu.wait async
  %u1 = gpu.dealloc async [%u0] %device : memref<4xi32>
  gpu.wait [%u1]
  return
}
