func.func private @printMemrefF32(tensor<*xf32>)

// It changes its argument, and prints the result through an unranked tensor.
func.func @forward(%x: tensor<4xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %third = tensor.extract %x[%c2] : tensor<4xf32>
  %changed = tensor.insert %third into %x[%c1] : tensor<4xf32>
  %unranked = tensor.cast %changed : tensor<4xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return %third : f32
}
