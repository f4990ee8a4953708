func.func @first(%m: memref<4xf32>, %i: index) -> f32 {
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %x = memref.load %copy[%i] : memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return %x : f32
}
