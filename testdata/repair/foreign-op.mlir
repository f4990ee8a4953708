func.func @twice(%x: i32) -> i32 {
  %twice = emitc.add %x, %x : (i32, i32) -> i32
  return %twice : i32
}
