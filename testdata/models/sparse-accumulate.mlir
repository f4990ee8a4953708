#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// Adds a sparse product to `%y`, which bufferization would do in place.
func.func @forward(%a: tensor<4x4xf32>, %x: tensor<4xf32>, %y: tensor<4xf32> {acme.role = "sum"}) -> tensor<4xf32> {
  %matrix = sparse_tensor.convert %a : tensor<4x4xf32> to tensor<4x4xf32, #rows>
  %sum = linalg.matvec ins(%matrix, %x : tensor<4x4xf32, #rows>, tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}
