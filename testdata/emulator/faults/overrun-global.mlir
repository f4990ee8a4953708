// The overrun is far enough to land in another buffer.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %i7 = arith.constant 7 : i32
  %out = memref.alloc() : memref<4xi32>
  %out_any = memref.cast %out : memref<4xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %at = affine.apply affine_map<(b, t) -> (t - b * 64)>(%bx, %tx)
    memref.store %i7, %out[%at] : memref<4xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
