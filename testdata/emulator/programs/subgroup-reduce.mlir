// Each warp of a block reduces on its own.
// Pipeline: redux
func.func @main() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %out = memref.alloc() : memref<64xi32>
  %out_any = memref.cast %out : memref<64xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %sum = gpu.subgroup_reduce add %t uniform : (i32) -> i32
    %most = gpu.subgroup_reduce maxsi %t uniform : (i32) -> i32
    %both = arith.addi %sum, %most : i32
    memref.store %both, %out[%tx] : memref<64xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
