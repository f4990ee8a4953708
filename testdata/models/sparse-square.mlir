#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// A product with a sparse result gets a workspace, which the sparsifier frees itself.
func.func private @square(%matrix: tensor<3x3xf32, #rows>) -> tensor<3x3xf32, #rows> {
  %empty = tensor.empty() : tensor<3x3xf32, #rows>
  %square = linalg.matmul ins(%matrix, %matrix : tensor<3x3xf32, #rows>, tensor<3x3xf32, #rows>)
      outs(%empty : tensor<3x3xf32, #rows>) -> tensor<3x3xf32, #rows>
  return %square : tensor<3x3xf32, #rows>
}

func.func @forward(%a: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %matrix = sparse_tensor.convert %a : tensor<3x3xf32> to tensor<3x3xf32, #rows>
  %square = call @square(%matrix) : (tensor<3x3xf32, #rows>) -> tensor<3x3xf32, #rows>
  %dense = sparse_tensor.convert %square : tensor<3x3xf32, #rows> to tensor<3x3xf32>
  return %dense : tensor<3x3xf32>
}
