func.func @sum(%values: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %own = memref.load %values[%tx] : memref<32xf32>
    %sum = gpu.all_reduce add %own {} : (f32) -> f32
    memref.store %sum, %values[%tx] : memref<32xf32>
    gpu.terminator
  }
  return
}
