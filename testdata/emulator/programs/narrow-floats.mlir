// f16 and bf16 round after every operation, and keep their subnormals.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %f1 = arith.constant 1.0 : f32
  %f700 = arith.constant 700.0 : f32
  %tiny = arith.constant 1.0e-39 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %step = arith.sitofp %t : i32 to f32
    %shifted = arith.addf %step, %f1 : f32
    %x = arith.divf %f700, %shifted : f32
    %h = arith.truncf %x : f32 to f16
    %b = arith.truncf %x : f32 to bf16
    %hh = arith.mulf %h, %h : f16
    %bb = arith.mulf %b, %b : bf16
    %h_root = math.sqrt %h : f16
    %b_sum = arith.addf %bb, %b : bf16
    gpu.printf "%g %g %g %g %g %g\n", %h, %hh, %h_root, %b, %bb, %b_sum : f16, f16, f16, bf16, bf16, bf16
    %small = arith.mulf %tiny, %shifted : f32
    %b_small = arith.truncf %small : f32 to bf16
    gpu.printf "%g\n", %b_small : bf16
    gpu.terminator
  }
  return
}
