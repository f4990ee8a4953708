func.func @main() {
  %seven = arith.constant 7 : i32
  %same = "test.rewrite"(%seven) : (i32) -> i32
  vector.print %same : i32
  return
}
