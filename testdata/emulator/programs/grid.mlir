// Every thread of a 3-D grid of 3-D blocks has its own coordinates.
func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<12x24xi32>
  %out_any = memref.cast %out : memref<12x24xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c3, %gy = %c2, %gz = %c2)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c3, %sz = %c2) {
    %block = affine.linearize_index [%bz, %by, %bx] by (%gz, %gy, %gx) : index
    %thread = affine.linearize_index [%tz, %ty, %tx] by (%sz, %sy, %sx) : index
    %code = affine.linearize_index [%bz, %by, %bx, %tz, %ty, %tx] by (10, 10, 10, 10, 10, 10) : index
    %word = arith.index_cast %code : index to i32
    memref.store %word, %out[%block, %thread] : memref<12x24xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
