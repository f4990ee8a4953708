// Each thread sums the numbers below its own.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %sums = memref.alloc() : memref<8xindex>
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %sum = scf.for %j = %c0 to %i step %c1 iter_args(%partial = %c0) -> index {
      %next = arith.addi %partial, %j : index
      scf.yield %next : index
    }
    memref.store %sum, %sums[%i] : memref<8xindex>
    scf.reduce
  }
  %last = memref.load %sums[%c7] : memref<8xindex>
  vector.print %last : index
  memref.dealloc %sums : memref<8xindex>
  return
}
