func.func @main() {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %pair = "test.make_tuple"(%six, %seven) : (i32, i32) -> tuple<i32, i32>
  %second = func.call @second(%pair) : (tuple<i32, i32>) -> i32
  vector.print %second : i32
  return
}

func.func @second(%pair: tuple<i32, i32>) -> i32 {
  %second = "test.get_tuple_element"(%pair) {index = 1 : i32} : (tuple<i32, i32>) -> i32
  return %second : i32
}
