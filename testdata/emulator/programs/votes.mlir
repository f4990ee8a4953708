// Votes, matches and reductions, in a full warp and in a partial one.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %c10 = arith.constant 10 : index
  %c11 = arith.constant 11 : index
  %c40 = arith.constant 40 : index
  %i0 = arith.constant 0 : i32
  %i3 = arith.constant 3 : i32
  %i20 = arith.constant 20 : i32
  %i30 = arith.constant 30 : i32
  %i32 = arith.constant 32 : i32
  %i255 = arith.constant 255 : i32
  %all = arith.constant -1 : i32
  %out = memref.alloc() : memref<12x40xi32>
  %out_any = memref.cast %out : memref<12x40xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c40, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %third = arith.remui %t, %i3 : i32
    %some = arith.cmpi eq, %third, %i0 : i32
    %late = arith.cmpi uge, %t, %i30 : i32
    %is_first = arith.cmpi ult, %t, %i32 : i32
    %mask = arith.select %is_first, %all, %i255 : i32
    %signed = arith.subi %t, %i20 : i32
    %every = nvvm.vote.sync all %mask, %late -> i1
    %any = nvvm.vote.sync any %mask, %is_first -> i1
    %same = nvvm.vote.sync uni %mask, %late -> i1
    %r0 = nvvm.vote.sync ballot %mask, %some -> i32
    memref.store %r0, %out[%c0, %tx] : memref<12x40xi32>
    %r1 = arith.extui %every : i1 to i32
    memref.store %r1, %out[%c1, %tx] : memref<12x40xi32>
    %r2 = arith.extui %any : i1 to i32
    memref.store %r2, %out[%c2, %tx] : memref<12x40xi32>
    %r3 = arith.extui %same : i1 to i32
    memref.store %r3, %out[%c3, %tx] : memref<12x40xi32>
    %r4 = nvvm.match.sync any %mask, %third : i32 -> i32
    memref.store %r4, %out[%c4, %tx] : memref<12x40xi32>
    %r5 = nvvm.redux.sync add %signed, %mask : i32 -> i32
    memref.store %r5, %out[%c5, %tx] : memref<12x40xi32>
    %r6 = nvvm.redux.sync min %signed, %mask : i32 -> i32
    memref.store %r6, %out[%c6, %tx] : memref<12x40xi32>
    %r7 = nvvm.redux.sync umin %signed, %mask : i32 -> i32
    memref.store %r7, %out[%c7, %tx] : memref<12x40xi32>
    %r8 = nvvm.redux.sync xor %signed, %mask : i32 -> i32
    memref.store %r8, %out[%c8, %tx] : memref<12x40xi32>
    %r9 = nvvm.read.ptx.sreg.lanemask.lt : i32
    memref.store %r9, %out[%c9, %tx] : memref<12x40xi32>
    %r10 = nvvm.read.ptx.sreg.lanemask.ge : i32
    memref.store %r10, %out[%c10, %tx] : memref<12x40xi32>
    %r11 = nvvm.read.ptx.sreg.laneid : i32
    memref.store %r11, %out[%c11, %tx] : memref<12x40xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
