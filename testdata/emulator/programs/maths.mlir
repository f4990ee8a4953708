// libdevice, to five digits.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i3 = arith.constant 3 : i32
  %f1 = arith.constant 1.0 : f32
  %f3 = arith.constant 3.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %step = arith.sitofp %t : i32 to f32
    %start = arith.constant 0.7 : f32
    %slope = arith.constant 1.8 : f32
    %x = math.fma %step, %slope, %start : f32
    %r0 = math.exp %x : f32
    gpu.printf "exp %.5g\n", %r0 : f32
    %r1 = math.exp2 %x : f32
    gpu.printf "exp2 %.5g\n", %r1 : f32
    %r2 = math.expm1 %x : f32
    gpu.printf "expm1 %.5g\n", %r2 : f32
    %r3 = math.log %x : f32
    gpu.printf "log %.5g\n", %r3 : f32
    %r4 = math.log2 %x : f32
    gpu.printf "log2 %.5g\n", %r4 : f32
    %r5 = math.log10 %x : f32
    gpu.printf "log10 %.5g\n", %r5 : f32
    %r6 = math.log1p %x : f32
    gpu.printf "log1p %.5g\n", %r6 : f32
    %r7 = math.sin %x : f32
    gpu.printf "sin %.5g\n", %r7 : f32
    %r8 = math.cos %x : f32
    gpu.printf "cos %.5g\n", %r8 : f32
    %r9 = math.tan %x : f32
    gpu.printf "tan %.5g\n", %r9 : f32
    %r10 = math.tanh %x : f32
    gpu.printf "tanh %.5g\n", %r10 : f32
    %r11 = math.sinh %x : f32
    gpu.printf "sinh %.5g\n", %r11 : f32
    %r12 = math.cosh %x : f32
    gpu.printf "cosh %.5g\n", %r12 : f32
    %r13 = math.atan %x : f32
    gpu.printf "atan %.5g\n", %r13 : f32
    %r14 = math.asinh %x : f32
    gpu.printf "asinh %.5g\n", %r14 : f32
    %r15 = math.erf %x : f32
    gpu.printf "erf %.5g\n", %r15 : f32
    %r16 = math.erfc %x : f32
    gpu.printf "erfc %.5g\n", %r16 : f32
    %r17 = math.sqrt %x : f32
    gpu.printf "sqrt %.5g\n", %r17 : f32
    %r18 = math.rsqrt %x : f32
    gpu.printf "rsqrt %.5g\n", %r18 : f32
    %r19 = math.cbrt %x : f32
    gpu.printf "cbrt %.5g\n", %r19 : f32
    %r20 = math.ceil %x : f32
    gpu.printf "ceil %.5g\n", %r20 : f32
    %r21 = math.floor %x : f32
    gpu.printf "floor %.5g\n", %r21 : f32
    %r22 = math.round %x : f32
    gpu.printf "round %.5g\n", %r22 : f32
    %r23 = math.roundeven %x : f32
    gpu.printf "roundeven %.5g\n", %r23 : f32
    %r24 = math.powf %x, %x : f32
    gpu.printf "powf %.5g\n", %r24 : f32
    %r25 = math.atan2 %x, %f3 : f32
    gpu.printf "atan2 %.5g\n", %r25 : f32
    %r26 = math.fpowi %x, %i3 : f32, i32
    gpu.printf "fpowi %.5g\n", %r26 : f32
    %r27 = math.fma %x, %x, %f1 : f32
    gpu.printf "fma %.5g\n", %r27 : f32
    %sin, %cos = math.sincos %x : f32
    %wide = arith.extf %x : f32 to f64
    %erf = math.erf %wide : f64
    gpu.printf "sincos %.5g %.5g, erf %.13g\n", %sin, %cos, %erf : f32, f32, f64
    gpu.terminator
  }
  return
}
