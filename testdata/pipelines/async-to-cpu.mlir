// One task computes a value, and the caller waits for it.
func.func @main() {
  %token, %future = async.execute -> !async.value<i32> {
    %six = arith.constant 6 : i32
    %square = arith.muli %six, %six : i32
    async.yield %square : i32
  }
  %square = async.await %future : !async.value<i32>
  vector.print %square : i32
  return
}
