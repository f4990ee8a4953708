func.func @sum() -> f32 {
  %buffer = memref.alloc() : memref<4xf32>
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 {
    affine.store %zero, %buffer[%i] : memref<4xf32>
  }
  memref.dealloc %buffer : memref<4xf32>
  %first = affine.load %buffer[0] : memref<4xf32>
  %least = arith.minf %first, %zero : f32
  return %least : f32
}
