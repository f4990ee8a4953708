func.func @main() {
  %one = arith.constant 1 : index
  %buffer = gpu.alloc host_shared () : memref<1xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %whole = arith.index_cast %tx : index to i32
    %angle = arith.sitofp %whole : i32 to f32
    %value = math.tanh %angle : f32
    memref.store %value, %buffer[%tx] : memref<1xf32>
    gpu.terminator
  }
  return
}
