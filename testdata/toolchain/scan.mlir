func.func @main() {
  %values = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %start = arith.constant dense<0> : vector<i32>
  %sums, %total = vector.scan <add>, %values, %start {inclusive = true, reduction_dim = 0}
      : vector<4xi32>, vector<i32>
  %last = vector.extract %sums[3] : i32 from vector<4xi32>
  vector.print %last : i32
  return
}
