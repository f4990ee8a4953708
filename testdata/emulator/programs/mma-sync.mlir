// An asynchronous copy into workgroup memory, `ldmatrix`, and a dense and a sparse `mma.sync`.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %a = memref.alloc() : memref<32x8xf16>
  %a_any = memref.cast %a : memref<32x8xf16> to memref<*xf16>
  gpu.host_register %a_any : memref<*xf16>
  affine.for %row = 0 to 32 {
    affine.for %column = 0 to 8 {
      %code = affine.apply affine_map<(r, c) -> ((r * 5 + r floordiv 3 + c * 3) mod 7 - 3)>(%row, %column)
      %word = arith.index_cast %code : index to i32
      %value = arith.sitofp %word : i32 to f16
      memref.store %value, %a[%row, %column] : memref<32x8xf16>
    }
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<32x8xf16, 3>) {
    %copy = nvgpu.device_async_copy %a[%tx, %c0], %tile[%tx, %c0], 8 : memref<32x8xf16> to memref<32x8xf16, 3>
    %group = nvgpu.device_async_create_group %copy
    nvgpu.device_async_wait %group
    gpu.barrier
    %left = nvgpu.ldmatrix %tile[%tx, %c0] {numTiles = 4 : i32, transpose = false} : memref<32x8xf16, 3> -> vector<4x2xf16>
    %right = nvgpu.ldmatrix %tile[%tx, %c0] {numTiles = 2 : i32, transpose = true} : memref<32x8xf16, 3> -> vector<2x2xf16>
    %zero = arith.constant dense<0.0> : vector<2x2xf32>
    %dense = nvgpu.mma.sync(%left, %right, %zero) {mmaShape = [16, 8, 16]}
        : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
    %t = arith.index_cast %tx : index to i32
    %is_odd = arith.trunci %t : i32 to i1
    %odd_places = arith.constant dense<[0x4e89, 0x4dc4]> : vector<2xi32>
    %even_places = arith.constant dense<[0x49cd, 0x48e4]> : vector<2xi32>
    %places = arith.select %is_odd, %odd_places, %even_places : vector<2xi32>
    %metadata = arith.trunci %places : vector<2xi32> to vector<2xi16>
    %sparse = nvgpu.mma.sp.sync(%left, %left, %right) metadata(%metadata) {mmaShape = [16, 8, 32]}
        : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
    %d0 = vector.extract %dense[0, 0] : f32 from vector<2x2xf32>
    %d3 = vector.extract %dense[1, 1] : f32 from vector<2x2xf32>
    %s1 = vector.extract %sparse[0, 1] : f16 from vector<2x2xf16>
    %s2 = vector.extract %sparse[1, 0] : f16 from vector<2x2xf16>
    gpu.printf "%d: %g %g, %g %g\n", %t, %d0, %d3, %s1, %s2 : i32, f32, f32, f16, f16
    gpu.terminator
  }
  return
}
