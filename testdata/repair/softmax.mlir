func.func @weights(%scores: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %weights = linalg.softmax dimension(0) ins(%scores : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %weights : tensor<4xf32>
}
