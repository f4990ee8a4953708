// Pipeline: rocdl
// ROCm's device libraries, a block reduction, and a buffer load that is partly out of bounds.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c100 = arith.constant 100 : index
  %i2 = arith.constant 2 : i32
  %f2 = arith.constant 2.0 : f32
  %data = memref.alloc() : memref<3xf32>
  %data_any = memref.cast %data : memref<3xf32> to memref<*xf32>
  gpu.host_register %data_any : memref<*xf32>
  linalg.fill ins(%f2 : f32) outs(%data : memref<3xf32>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c100, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %sum = gpu.all_reduce add %t uniform {} : (i32) -> i32
    %is_first = arith.cmpi eq, %tx, %c0 : index
    scf.if %is_first {
      %pair = amdgpu.raw_buffer_load {boundsCheck = true} %data[%i2] : memref<3xf32>, i32 -> vector<2xf32>
      %inside = vector.extract %pair[0] : f32 from vector<2xf32>
      %outside = vector.extract %pair[1] : f32 from vector<2xf32>
      %tanh = math.tanh %inside : f32
      gpu.printf "block %d of %d: %d threads sum to %d; %.4f %g\n", %bx, %gx, %sx, %sum, %tanh, %outside
          : index, index, index, i32, f32, f32
    }
    gpu.terminator
  }
  return
}
