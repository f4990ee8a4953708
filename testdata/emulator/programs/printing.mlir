// The lines of one `gpu.printf` come out together, in the order of the lanes.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  %i65 = arith.constant 65 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %negative = arith.subi %i0, %t : i32
    %letter = arith.addi %t, %i65 : i32
    %real = arith.sitofp %negative : i32 to f32
    gpu.printf "%3d|%-4lld|%#x|%c|%+.2e|100%%\n", %negative, %tx, %negative, %letter, %real : i32, index, i32, i32, f32
    gpu.printf "and %u\n", %t : i32
    gpu.terminator
  }
  return
}
