// Each thread stores the square of its number.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %host = memref.alloc() : memref<8xi32>
  %device = gpu.alloc() : memref<8xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %number = arith.index_cast %tx : index to i32
    %square = arith.muli %number, %number : i32
    memref.store %square, %device[%tx] : memref<8xi32>
    gpu.terminator
  }
  gpu.memcpy %host, %device : memref<8xi32>, memref<8xi32>
  gpu.dealloc %device : memref<8xi32>
  %last = memref.load %host[%c7] : memref<8xi32>
  vector.print %last : i32
  memref.dealloc %host : memref<8xi32>
  return
}
