// A registered host buffer is used after it is freed, and a device buffer is freed twice.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %host = memref.alloc() : memref<4xi32>
  %host_any = memref.cast %host : memref<4xi32> to memref<*xi32>
  gpu.host_register %host_any : memref<*xi32>
  memref.dealloc %host : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %i1, %host[%tx] : memref<4xi32>
    gpu.terminator
  }
  %t0 = gpu.wait async
  %device, %t1 = gpu.alloc async [%t0] () : memref<4xi32>
  %t2 = gpu.dealloc async [%t1] %device : memref<4xi32>
  %t3 = gpu.dealloc async [%t2] %device : memref<4xi32>
  gpu.wait [%t3]
  return
}
