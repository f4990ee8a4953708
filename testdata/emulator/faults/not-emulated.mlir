func.func @main() {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %unit = nvvm.read.ptx.sreg.smid : i32
    %bits = llvm.inline_asm "brev.b32 $0, $1;", "=r,r" %unit : (i32) -> i32
    gpu.printf "%d\n", %bits : i32
    gpu.terminator
  }
  return
}
