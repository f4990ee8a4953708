// A histogram's bins are cleared, and no barrier comes before they are counted in.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1)
             workgroup(%bins : memref<64xi32, 3>) {
    memref.store %i0, %bins[%tx] : memref<64xi32, 3>
    %bin = arith.remui %tx, %c4 : index
    %before = memref.atomic_rmw addi %i1, %bins[%bin] : (i32, memref<64xi32, 3>) -> i32
    gpu.barrier
    %count = memref.load %bins[%bin] : memref<64xi32, 3>
    %is_empty = arith.cmpi eq, %count, %i0 : i32
    scf.if %is_empty {
      gpu.printf "lost\n"
    }
    gpu.terminator
  }
  return
}
