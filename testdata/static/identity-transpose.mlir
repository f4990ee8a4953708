func.func @same(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %t = vector.transpose %v, [0, 1] : vector<2x4xf32> to vector<2x4xf32>
  return %t : vector<2x4xf32>
}
