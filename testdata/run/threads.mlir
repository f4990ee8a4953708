func.func @main() -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = arith.constant 100 : index
  %nothing = arith.constant 0 : i64
  %sum = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%nothing) -> i64 {
    %value = arith.index_cast %i : index to i64
    scf.reduce(%value : i64) {
    ^bb0(%left: i64, %right: i64):
      %both = arith.addi %left, %right : i64
      scf.reduce.return %both : i64
    }
  }
  return %sum : i64
}
