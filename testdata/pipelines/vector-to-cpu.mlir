memref.global "private" constant @squares : memref<2x4xf32> =
    dense<[[1.0, 4.0, 9.0, 16.0], [25.0, 36.0, 49.0, 64.0]]>

// Sums the square roots of each row.
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  %squares = memref.get_global @squares : memref<2x4xf32>
  %tile = vector.transfer_read %squares[%c0, %c0], %pad : memref<2x4xf32>, vector<2x4xf32>
  %roots = math.sqrt %tile : vector<2x4xf32>
  %sums = vector.multi_reduction <add>, %roots, %zeros [1] : vector<2x4xf32> to vector<2xf32>
  vector.print %sums : vector<2xf32>
  return
}
