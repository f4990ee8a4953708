// Threads leave the loop at different times, so this launch cannot run in lockstep, large as it is.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c200 = arith.constant 200 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c200, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    scf.for %i = %tx to %c200 step %c64 {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}
