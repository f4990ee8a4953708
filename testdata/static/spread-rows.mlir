func.func @row(%m: memref<4x8xf32, strided<[16, 2], offset: ?>>, %i: index, %pad: f32) -> vector<8xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true]} : memref<4x8xf32, strided<[16, 2], offset: ?>>, vector<8xf32>
  return %v : vector<8xf32>
}
