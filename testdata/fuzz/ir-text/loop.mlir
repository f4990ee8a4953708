func.func @main() {
  %zero = arith.constant 0.0 : f32
  %row = memref.alloca() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %zero, %row[%i] : memref<8xf32>
  }
  return
}
