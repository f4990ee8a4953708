// A launch this large runs in lockstep. Its last block has a race before the barrier, and an
// overrun after it.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  %c200 = arith.constant 200 : index
  %out = gpu.alloc host_shared () : memref<200x64xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c200, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c2, %sz = %c1)
             workgroup(%tile : memref<65xindex, #gpu.address_space<workgroup>>) {
    %own = affine.apply affine_map<(x, y) -> (x + 32 * y)>(%tx, %ty)
    %other = affine.apply affine_map<(own, block) -> (own + block floordiv 199)>(%own, %bx)
    memref.store %bx, %tile[%own] : memref<65xindex, #gpu.address_space<workgroup>>
    %value = memref.load %tile[%other] : memref<65xindex, #gpu.address_space<workgroup>>
    gpu.barrier
    memref.store %value, %out[%bx, %other] : memref<200x64xindex>
    gpu.terminator
  }
  %idle = gpu.wait async
  %freed = gpu.dealloc async [%idle] %out : memref<200x64xindex>
  gpu.wait [%freed]
  return
}
