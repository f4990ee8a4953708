// A checked lookup, as importers write an embedding, and then an activation.
func.func @forward(%rows: tensor<4xi32>, %table: tensor<8xf32>) -> tensor<4xf32> {
  %c8 = arith.constant 8 : i32
  %empty = tensor.empty() : tensor<4xf32>
  %found = linalg.map ins(%rows : tensor<4xi32>) outs(%empty : tensor<4xf32>) (%row: i32, %unused: f32) {
    %is_inside = arith.cmpi ult, %row, %c8 : i32
    cf.assert %is_inside, "no such row"
    %at = arith.index_cast %row : i32 to index
    %value = tensor.extract %table[%at] : tensor<8xf32>
    linalg.yield %value : f32
  }
  %bounded = math.tanh %found : tensor<4xf32>
  %positive = math.exp %bounded : tensor<4xf32>
  return %positive : tensor<4xf32>
}
