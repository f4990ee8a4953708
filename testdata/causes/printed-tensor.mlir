// pipeline: tensors-to-cpu
// check: printed-tensor.mlir:6:1
// fix: +func.func private @printMemrefF32(%values: tensor<*xf32> {bufferization.access = "read"})
// fix: [4,  16]
// fix: verified: matches
func.func private @printMemrefF32(%values: tensor<*xf32>)

// A tensor is printed, and then used again.
func.func @main() {
  %x = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %double = arith.addf %x, %x : tensor<2xf32>
  %first = tensor.cast %double : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%first) : (tensor<*xf32>) -> ()
  %square = arith.mulf %double, %double : tensor<2xf32>
  %second = tensor.cast %square : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%second) : (tensor<*xf32>) -> ()
  call @printMemrefF32(%first) : (tensor<*xf32>) -> ()
  return
}
