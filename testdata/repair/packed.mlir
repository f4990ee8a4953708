func.func @tile(%from: tensor<8x8xf32>, %to: tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32> {
  %tiles = linalg.pack %from inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %to
      : tensor<8x8xf32> -> tensor<2x2x4x4xf32>
  return %tiles : tensor<2x2x4x4xf32>
}
