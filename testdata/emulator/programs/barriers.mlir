// A barrier that counts, and a named barrier through which one warp feeds another.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i23 = arith.constant 23 : i32
  %i64 = arith.constant 64 : i32
  %out = memref.alloc() : memref<2x64xi32>
  %out_any = memref.cast %out : memref<2x64xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<32xi32, #gpu.address_space<workgroup>>) {
    %t = arith.index_cast %tx : index to i32
    %is_low = arith.cmpi ult, %t, %i23 : i32
    %low = arith.extui %is_low : i1 to i32
    %count = nvvm.barrier #nvvm.reduction<popc> %low -> i32
    memref.store %count, %out[%c0, %tx] : memref<2x64xi32>
    %produces = arith.cmpi uge, %tx, %c32 : index
    %fed = scf.if %produces -> i32 {
      %slot = arith.subi %c63, %tx : index
      memref.store %t, %tile[%slot] : memref<32xi32, #gpu.address_space<workgroup>>
      nvvm.barrier.arrive id = %i1 number_of_threads = %i64
      scf.yield %i0 : i32
    } else {
      nvvm.barrier id = %i1 number_of_threads = %i64
      %value = memref.load %tile[%tx] : memref<32xi32, #gpu.address_space<workgroup>>
      scf.yield %value : i32
    }
    memref.store %fed, %out[%c1, %tx] : memref<2x64xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
