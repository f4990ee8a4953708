// pipeline: cpu
// Namesakes in two loops, a size that varies, a nested loop, and a loop made of branches.
func.func private @branches(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %cell = memref.alloca() : memref<512xindex>
  memref.store %i, %cell[%c0] : memref<512xindex>
  %next = arith.addi %i, %c1 : index
  %goes_on = arith.cmpi ult, %next, %n : index
  cf.cond_br %goes_on, ^head(%next : index), ^done
^done:
  return %i : index
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4000 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.alloca() : memref<512xindex>  // scratch
    memref.store %i, %0[%c0] : memref<512xindex>
  }
  scf.for %i = %c0 to %n step %c1 {
    %size = arith.constant 512 : index
    %0 = memref.alloca(%size) : memref<?xindex>
    memref.store %i, %0[%c0] : memref<?xindex>
  }
  %one = arith.constant 1 : i64
  %sum = scf.for %i = %c1 to %n step %c1 iter_args(%so_far = %one) -> i64 {
    %row = memref.alloca(%i) : memref<?xi64>
    memref.store %one, %row[%c0] : memref<?xi64>
    %first = memref.load %row[%c0] : memref<?xi64>
    %next = arith.addi %so_far, %first : i64
    scf.yield %next : i64
  }
  vector.print %sum : i64
  scf.for %i = %c1 to %n step %c1 {
    %column = memref.alloca(%i) : memref<?xindex>
    scf.for %j = %c0 to %c1 step %c1 {
      memref.store %j, %column[%j] : memref<?xindex>
    }
  }
  %last = call @branches(%n) : (index) -> index
  vector.print %last : index
  return
}
