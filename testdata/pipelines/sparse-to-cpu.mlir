#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// A sparse matrix times a dense vector.
func.func @main() {
  %dense = arith.constant dense<[[2.0, 0.0, 0.0], [0.0, 0.0, 3.0]]> : tensor<2x3xf32>
  %matrix = sparse_tensor.convert %dense : tensor<2x3xf32> to tensor<2x3xf32, #rows>
  %x = arith.constant dense<[1.0, 10.0, 100.0]> : tensor<3xf32>
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.matvec ins(%matrix, %x : tensor<2x3xf32, #rows>, tensor<3xf32>)
      outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  %c1 = arith.constant 1 : index
  %second = tensor.extract %y[%c1] : tensor<2xf32>
  vector.print %second : f32
  bufferization.dealloc_tensor %matrix : tensor<2x3xf32, #rows>
  return
}
