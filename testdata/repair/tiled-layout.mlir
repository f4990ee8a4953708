#tiles = affine_map<(i) -> (i floordiv 4, i mod 4)>

func.func @main() {
  %cells = memref.alloc() : memref<16xf32, #tiles>
  %two = arith.constant 2.0 : f32
  affine.store %two, %cells[5] : memref<16xf32, #tiles>
  %cell = affine.load %cells[5] : memref<16xf32, #tiles>
  vector.print %cell : f32
  memref.dealloc %cells : memref<16xf32, #tiles>
  return
}
