func.func @main() {
  %m = memref.alloc() : memref<8xi32>
  %c = arith.constant 3 : i32
  affine.for %i = 0 to 8 {
    affine.store %c, %m[%i] : memref<8xi32>
  }
  %v = affine.load %m[2] : memref<8xi32>
  vector.print %v : i32
  memref.dealloc %m : memref<8xi32>
  return
}
