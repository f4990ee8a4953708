// Flags: --run-timeout 2
// Nothing ever sets the flag.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %flag = memref.alloc() : memref<1xi32>
  %flag_any = memref.cast %flag : memref<1xi32> to memref<*xi32>
  gpu.host_register %flag_any : memref<*xi32>
  memref.store %i0, %flag[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    scf.while : () -> () {
      %seen = memref.atomic_rmw addi %i0, %flag[%c0] : (i32, memref<1xi32>) -> i32
      %waits = arith.cmpi eq, %seen, %i0 : i32
      scf.condition(%waits)
    } do {
      scf.yield
    }
    gpu.terminator
  }
  return
}
