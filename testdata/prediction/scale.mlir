func.func @scale(%values: memref<64xf32>, %by: f32) {
  affine.for %i = 0 to 64 {
    %x = affine.load %values[%i] : memref<64xf32>
    %scaled = arith.mulf %x, %by : f32
    affine.store %scaled, %values[%i] : memref<64xf32>
  }
  return
}
