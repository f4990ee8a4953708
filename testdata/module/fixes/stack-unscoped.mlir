// pipeline: late
// This pipeline cannot lower a `memref.alloca_scope` in a loop.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4000 : index
  scf.for %i = %c1 to %n step %c1 {
    %row = memref.alloca(%i) : memref<?xindex>
    memref.store %i, %row[%c0] : memref<?xindex>
  }
  vector.print %n : index
  return
}
