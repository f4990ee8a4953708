// Only the first block fills its tile, and the value goes round a loop before it is used.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %f0 = arith.constant 0.0 : f32
  %f1 = arith.constant 1.0 : f32
  %out = memref.alloc() : memref<2x4xf32>
  %out_any = memref.cast %out : memref<2x4xf32> to memref<*xf32>
  gpu.host_register %out_any : memref<*xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<4xf32, #gpu.address_space<workgroup>>) {
    %is_first = arith.cmpi eq, %bx, %c0 : index
    scf.if %is_first {
      memref.store %f1, %tile[%tx] : memref<4xf32, #gpu.address_space<workgroup>>
    }
    gpu.barrier
    %sum = scf.for %k = %c0 to %c4 step %c1 iter_args(%partial = %f0) -> f32 {
      %value = memref.load %tile[%k] : memref<4xf32, #gpu.address_space<workgroup>>
      %root = math.tanh %value : f32
      %next = arith.addf %partial, %root : f32
      scf.yield %next : f32
    }
    memref.store %sum, %out[%bx, %tx] : memref<2x4xf32>
    gpu.terminator
  }
  return
}
