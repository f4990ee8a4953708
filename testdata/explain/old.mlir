func.func @fill(%x: f32) -> vector<4xf32> {
  %v = vector.splat %x : vector<4xf32>
  return %v : vector<4xf32>
}
