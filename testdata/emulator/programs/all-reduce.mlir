// Blocks of one to seven warps, the last of them partial, each reducing three times in a loop.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %out = memref.alloc() : memref<7x3xi32>
  %out_any = memref.cast %out : memref<7x3xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  scf.for %warps = %c0 to %c7 step %c1 {
    %size = affine.apply affine_map<(w) -> (w * 32 + 7)>(%warps)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %size, %sy = %c1, %sz = %c1) {
      scf.for %round = %c0 to %c3 step %c1 {
        %term = arith.addi %tx, %round : index
        %word = arith.index_cast %term : index to i32
        %sum = gpu.all_reduce add %word uniform {} : (i32) -> i32
        memref.store %sum, %out[%warps, %round] : memref<7x3xi32>
      }
      gpu.terminator
    }
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
