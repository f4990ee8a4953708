// pipeline: mapped
// Bufferization makes the host memory.
func.func @main() {
  %c1 = arith.constant 1 : index
  %in = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %sum = linalg.add ins(%in, %in : tensor<4xi32>, tensor<4xi32>) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  %0 = tensor.extract %sum[%c1] : tensor<4xi32>
  vector.print %0 : i32
  return
}
