func.func @row(%m: tensor<4x8xf32>, %i: index, %pad: f32) -> vector<8xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : tensor<4x8xf32>, vector<8xf32>
  return %v : vector<8xf32>
}
