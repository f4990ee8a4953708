#Columns = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
func.func @pack() -> tensor<2x2xf32, #Columns> {
  %x = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : tensor<2x2xf32>
  %y = sparse_tensor.convert %x : tensor<2x2xf32> to tensor<2x2xf32, #Columns>
  return %y : tensor<2x2xf32, #Columns>
}
