func.func @clear(%m: memref<?x?xf32>, %n: index, %zero: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to %n {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %zero, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
