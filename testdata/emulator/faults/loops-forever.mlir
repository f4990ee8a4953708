// Flags: --run-timeout 2
// The counter is even, and the loop waits for it to be odd.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %last = scf.while (%count = %tx) : (index) -> index {
      %goes_on = arith.cmpi ne, %count, %sx : index
      scf.condition(%goes_on) %count : index
    } do {
    ^bb0(%count: index):
      %next = arith.addi %count, %c2 : index
      scf.yield %next : index
    }
    gpu.printf "%lld\n", %last : index
    gpu.terminator
  }
  return
}
