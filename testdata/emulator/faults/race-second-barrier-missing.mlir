// The next round overwrites the tile while other threads still read it. A shuffle orders one warp
// only, and an atomic whose result is dropped orders nothing.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i32 = arith.constant 32 : i32
  %out = memref.alloc() : memref<1xi32>
  %out_any = memref.cast %out : memref<1xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  memref.store %i0, %out[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<64xi32, #gpu.address_space<workgroup>>) {
    scf.for %round = %c0 to %c2 step %c1 {
      %word = arith.index_cast %round : index to i32
      memref.store %word, %tile[%tx] : memref<64xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %mirror = arith.subi %c63, %tx : index
      %value = memref.load %tile[%mirror] : memref<64xi32, #gpu.address_space<workgroup>>
      %moved, %valid = gpu.shuffle xor %value, %i1, %i32 : i32
      %old = memref.atomic_rmw addi %moved, %out[%c0] : (i32, memref<1xi32>) -> i32
    }
    gpu.terminator
  }
  return
}
