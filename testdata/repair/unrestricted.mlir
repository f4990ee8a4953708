func.func @first(%values: memref<4xf32>, %at: index) -> f32 {
  %tensor = bufferization.to_tensor %values : memref<4xf32> to tensor<4xf32>
  %first = tensor.extract %tensor[%at] : tensor<4xf32>
  return %first : f32
}
