func.func @first(%from: memref<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}
func.func @main() attributes {team.hot} {
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %host = memref.alloc() {alignment = 64} : memref<8xf32>
  %device = gpu.alloc () : memref<8xf32>
  %zero = call @first(%host) : (memref<8xf32>) -> f32
  scf.for %round = %one to %eight step %one {
    gpu.launch blocks(%a, %b, %c) in (%d = %one, %e = %one, %f = %one)
               threads(%x, %y, %z) in (%g = %eight, %h = %one, %i = %one) {
      memref.store %zero, %device[%x] : memref<8xf32>
      gpu.terminator
    }
  } // TODO(gpu) free it
  memref.dealloc %host : memref<8xf32>
  %late = call @first(%host) : (memref<8xf32>) -> f32
  return
}
