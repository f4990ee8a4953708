// Copying unwritten memory does not write it, and an atomic reads it.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i1 = arith.constant 1 : i32
  %t0 = gpu.wait async
  %from, %t1 = gpu.alloc async [%t0] () : memref<1xi32>
  %to, %t2 = gpu.alloc async [%t1] () : memref<1xi32>
  %t3 = gpu.memcpy async [%t2] %to, %from : memref<1xi32>, memref<1xi32>
  %t4 = gpu.dealloc async [%t3] %from : memref<1xi32>
  gpu.wait [%t4]
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %old = memref.atomic_rmw addi %i1, %to[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator
  }
  return
}
