func.func @widen(%from: memref<vector<4xf8E4M3FN>>, %to: memref<f32>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %packed = memref.load %from[] : memref<vector<4xf8E4M3FN>>
    %first = amdgpu.ext_packed_fp8 %packed[0] : vector<4xf8E4M3FN> to f32
    memref.store %first, %to[] : memref<f32>
    gpu.terminator
  }
  return
}
