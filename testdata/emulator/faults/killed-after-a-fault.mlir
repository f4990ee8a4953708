// Flags: --disable gpu-alloc-leak
// A killed worker is run once more. What the first one found must not stop the second.
module attributes {gpu.container_module} {
  func.func private @raise(i32) -> i32

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %one = arith.constant 1.0 : f32
    %cells = gpu.alloc host_shared () : memref<4xf32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
      memref.store %one, %cells[%tx] : memref<4xf32>
      gpu.terminator
    }
    %kill = arith.constant 9 : i32
    %status = func.call @raise(%kill) : (i32) -> i32
    return
  }
}
