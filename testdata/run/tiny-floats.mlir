func.func private @add(%left: f8E4M3FN, %right: f8E4M3FN) -> f8E4M3FN {
  %sum = arith.addf %left, %right : f8E4M3FN
  return %sum : f8E4M3FN
}

func.func @main() {
  %value = arith.constant 1.25 : f8E4M3FN
  %sum = call @add(%value, %value) : (f8E4M3FN, f8E4M3FN) -> f8E4M3FN
  vector.print %sum : f8E4M3FN
  return
}
