// Pipeline: rocdl
// A wavefront has 64 lanes. Those that diverge meet again at the next operation.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c64 = arith.constant 64 : index
  %i0 = arith.constant 0 : i32
  %i32 = arith.constant 32 : i32
  %i60 = arith.constant 60 : i32
  %i61 = arith.constant 61 : i32
  %i64 = arith.constant 64 : i32
  %i100 = arith.constant 100 : i32
  %all = arith.constant -1 : i32
  %out = memref.alloc() : memref<6x64xi32>
  %out_any = memref.cast %out : memref<6x64xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %lane = gpu.lane_id
    %far, %valid = gpu.shuffle xor %t, %i32, %i64 : i32
    %is_late = arith.cmpi uge, %t, %i60 : i32
    %first = scf.if %is_late -> i32 {
      %inner = rocdl.readfirstlane %t : i32
      scf.yield %inner : i32
    } else {
      scf.yield %i0 : i32
    }
    %is_early = arith.cmpi ult, %t, %i61 : i32
    %ayes = rocdl.ballot %is_early : i64
    %count = math.ctpop %ayes : i64
    %r0 = arith.index_cast %lane : index to i32
    memref.store %r0, %out[%c0, %tx] : memref<6x64xi32>
    %r1 = arith.addi %far, %i100 : i32
    memref.store %r1, %out[%c1, %tx] : memref<6x64xi32>
    %r2 = arith.addi %first, %i100 : i32
    memref.store %r2, %out[%c2, %tx] : memref<6x64xi32>
    %r3 = arith.trunci %count : i64 to i32
    memref.store %r3, %out[%c3, %tx] : memref<6x64xi32>
    %r4 = amdgpu.dpp %all %t row_shr(2 : i32) : i32
    memref.store %r4, %out[%c4, %tx] : memref<6x64xi32>
    %r5 = amdgpu.swizzle_bitmode %t 31 0 5 : i32
    memref.store %r5, %out[%c5, %tx] : memref<6x64xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
