// It frees a buffer of its own, beside a tensor that bufferization allocates.
func.func @forward(%x: f32, %at: index) -> f32 {
  %scratch = memref.alloc() : memref<f32>
  memref.store %x, %scratch[] : memref<f32>
  %loaded = memref.load %scratch[] : memref<f32>
  %double = arith.addf %loaded, %x : f32
  %pair = tensor.from_elements %loaded, %double : tensor<2xf32>
  %chosen = tensor.extract %pair[%at] : tensor<2xf32>
  memref.dealloc %scratch : memref<f32>
  return %chosen : f32
}
