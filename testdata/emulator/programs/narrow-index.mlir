// Pipeline: narrow-index
// Bare pointers, and a kernel with 32-bit indices.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %out = memref.alloc() : memref<6xi32>
  %out_any = memref.cast %out : memref<6xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c6, %sy = %c1, %sz = %c1) {
    %scaled = arith.muli %tx, %c7 : index
    %word = arith.index_cast %scaled : index to i32
    memref.store %word, %out[%tx] : memref<6xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
