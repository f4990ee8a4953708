// The threads that fail end, and the others do not wait for them.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %is_small = arith.cmpi ult, %tx, %c2 : index
    cf.assert %is_small, "too large"
    gpu.barrier
    gpu.printf "%lld goes on\n", %tx : index
    gpu.terminator
  }
  return
}
