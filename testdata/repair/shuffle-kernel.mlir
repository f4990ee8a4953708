func.func @swap(%buffer: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %mine = memref.load %buffer[%tx] : memref<32xf32>
    %theirs, %is_valid = gpu.shuffle xor %mine, %one, %width : f32
    memref.store %theirs, %buffer[%tx] : memref<32xf32>
    gpu.terminator
  }
  return
}
