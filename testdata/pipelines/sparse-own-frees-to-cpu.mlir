#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// It frees a sparse tensor, and a dense one that a call gives.
func.func private @densify(%matrix: tensor<2x2xf32, #rows>) -> tensor<2x2xf32> {
  %dense = sparse_tensor.convert %matrix : tensor<2x2xf32, #rows> to tensor<2x2xf32>
  return %dense : tensor<2x2xf32>
}

func.func @main() {
  %values = arith.constant dense<[[0.0, 4.0], [5.0, 0.0]]> : tensor<2x2xf32>
  %matrix = sparse_tensor.convert %values : tensor<2x2xf32> to tensor<2x2xf32, #rows>
  %dense = call @densify(%matrix) : (tensor<2x2xf32, #rows>) -> tensor<2x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %corner = tensor.extract %dense[%c1, %c0] : tensor<2x2xf32>
  vector.print %corner : f32
  bufferization.dealloc_tensor %matrix : tensor<2x2xf32, #rows>
  bufferization.dealloc_tensor %dense : tensor<2x2xf32>
  return
}
