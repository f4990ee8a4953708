#Rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @pack(%x: tensor<4x4xf32>) -> tensor<4x4xf32, #Rows> {
  %y = sparse_tensor.convert %x : tensor<4x4xf32> to tensor<4x4xf32, #Rows>
  return %y : tensor<4x4xf32, #Rows>
}
