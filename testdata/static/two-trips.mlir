func.func @twice(%m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c2 {
    memref.store %x, %m[%i] : memref<4xf32>
  }
  return
}
