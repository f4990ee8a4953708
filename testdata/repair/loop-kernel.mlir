func.func @clear(%buffer: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %zero = arith.constant 0.0 : f32
    affine.for %i = 0 to 4 {
      memref.store %zero, %buffer[%i] : memref<4xf32>
    }
    gpu.terminator
  }
  return
}
