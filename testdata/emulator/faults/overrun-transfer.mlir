func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %i9 = arith.constant 9 : i32
  %small = memref.alloc(%c4) : memref<?xi32>
  %t0 = gpu.wait async
  %large, %t1 = gpu.alloc async [%t0] (%c6) : memref<?xi32>
  %filled = gpu.memset async [%t1] %large, %i9 : memref<?xi32>, i32
  %t2 = gpu.memcpy async [%filled] %small, %large : memref<?xi32>, memref<?xi32>
  %t3 = gpu.dealloc async [%t2] %large : memref<?xi32>
  gpu.wait [%t3]
  %first = memref.load %small[%c0] : memref<?xi32>
  vector.print %first : i32
  return
}
