func.func @erf(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %y = tosa.erf %x : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}
