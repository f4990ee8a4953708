func.func @main() -> f32 {
  %token, %later = async.execute -> !async.value<f32> {
    %value = arith.constant 2.5 : f32
    async.yield %value : f32
  }
  %result = async.await %later : !async.value<f32>
  return %result : f32
}
