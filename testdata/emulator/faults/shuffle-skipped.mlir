// The mask names lanes that wait at the barrier.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %i1 = arith.constant 1 : i32
  %i32 = arith.constant 32 : i32
  %i100 = arith.constant 100 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %is_low = arith.cmpi ult, %tx, %c16 : index
    scf.if %is_low {
      %t = arith.index_cast %tx : index to i32
      %moved, %valid = gpu.shuffle xor %t, %i1, %i32 : i32
      %is_odd = arith.cmpi eq, %moved, %i100 : i32
      scf.if %is_odd {
        gpu.printf "never\n"
      }
    }
    gpu.barrier
    gpu.terminator
  }
  return
}
