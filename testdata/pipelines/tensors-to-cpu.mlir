// A dense layer: a product, then a bias.
func.func @layer(%x: tensor<1x2x2xf32>, %weights: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %bias = "tosa.const"() {values = dense<0.5> : tensor<1x2x2xf32>} : () -> tensor<1x2x2xf32>
  %product = tosa.matmul %x, %weights, %zero, %zero
      : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %sum = tosa.add %product, %bias : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %sum : tensor<1x2x2xf32>
}

func.func @main() {
  %x = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>
  %y = call @layer(%x, %x) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = tensor.extract %y[%c0, %c1, %c1] : tensor<1x2x2xf32>
  vector.print %last : f32
  return
}
