func.func @matmul(%a: tensor<4x?xf32>, %b: tensor<?x3xf32>, %c: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x3xf32>)
                           outs(%c : tensor<4x3xf32>) -> tensor<4x3xf32>
  return %product : tensor<4x3xf32>
}

func.func @double(%values: memref<5xi16>, %half: f16, %flag: i1) -> (f16, i1) {
  linalg.add ins(%values, %values : memref<5xi16>, memref<5xi16>) outs(%values : memref<5xi16>)
  %twice = arith.addf %half, %half : f16
  return %twice, %flag : f16, i1
}
