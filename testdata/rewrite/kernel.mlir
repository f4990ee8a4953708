func.func @fill(%cell: memref<f32>, %value: f32) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %value, %cell[] : memref<f32>
    gpu.terminator
  }
  return
}
