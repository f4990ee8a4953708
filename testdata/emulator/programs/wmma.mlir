// A product of tiles with a stride, one of them transposed, and an elementwise step on the result.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %f1 = arith.constant 1.0 : f32
  %a = memref.alloc() : memref<16x32xf16>
  %a_any = memref.cast %a : memref<16x32xf16> to memref<*xf16>
  gpu.host_register %a_any : memref<*xf16>
  %c = memref.alloc() : memref<16x16xf32>
  %c_any = memref.cast %c : memref<16x16xf32> to memref<*xf32>
  gpu.host_register %c_any : memref<*xf32>
  affine.for %row = 0 to 16 {
    affine.for %column = 0 to 32 {
      %code = affine.apply affine_map<(r, c) -> ((r * 7 + c * 3 + c floordiv 5) mod 11 - 5)>(%row, %column)
      %word = arith.index_cast %code : index to i32
      %value = arith.sitofp %word : i32 to f16
      memref.store %value, %a[%row, %column] : memref<16x32xf16>
    }
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %left = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 32 : index}
        : memref<16x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    %right = gpu.subgroup_mma_load_matrix %a[%c0, %c16] {leadDimension = 32 : index, transpose}
        : memref<16x32xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
    %ones = gpu.subgroup_mma_constant_matrix %f1 : !gpu.mma_matrix<16x16xf32, "COp">
    %product = gpu.subgroup_mma_compute %left, %right, %ones {b_transpose}
        : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp">
    %clipped = gpu.subgroup_mma_elementwise maxf %product, %ones
        : (!gpu.mma_matrix<16x16xf32, "COp">, !gpu.mma_matrix<16x16xf32, "COp">) -> !gpu.mma_matrix<16x16xf32, "COp">
    gpu.subgroup_mma_store_matrix %clipped, %c[%c0, %c0] {leadDimension = 16 : index}
        : !gpu.mma_matrix<16x16xf32, "COp">, memref<16x16xf32>
    gpu.terminator
  }
  func.call @printMemrefF32(%c_any) : (memref<*xf32>) -> ()
  return
}
func.func private @printMemrefF32(memref<*xf32>)
