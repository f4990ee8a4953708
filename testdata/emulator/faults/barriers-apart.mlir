// The launch is large enough to be optimised, and LLVM would then merge the two barriers.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %c200 = arith.constant 200 : index
  %i1 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c200, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<64xi32, #gpu.address_space<workgroup>>) {
    %is_low = arith.cmpi ult, %tx, %c32 : index
    scf.if %is_low {
      memref.store %i1, %tile[%tx] : memref<64xi32, #gpu.address_space<workgroup>>
      gpu.barrier
    } else {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}
