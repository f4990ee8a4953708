func.func @main() -> i32 {
  %first = arith.constant 1 : i32
  %end = arith.constant 1500 : i32
  %zero = arith.constant 0 : i32
  %sum = scf.for %n = %first to %end step %first iter_args(%so_far = %zero) -> i32 : i32 {
    %square = arith.muli %n, %n : i32
    vector.print %square : i32
    %next = arith.addi %so_far, %square : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
