// A barrier does not order two blocks.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i1234567 = arith.constant 1234567 : i32
  %data = memref.alloc() : memref<4xi32>
  %data_any = memref.cast %data : memref<4xi32> to memref<*xi32>
  gpu.host_register %data_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c2, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %own = affine.linearize_index [%by, %bx] by (2, 2) : index
    %word = arith.index_cast %own : index to i32
    memref.store %word, %data[%own] : memref<4xi32>
    gpu.barrier
    %first = memref.load %data[%c1] : memref<4xi32>
    %is_odd = arith.cmpi eq, %first, %i1234567 : i32
    scf.if %is_odd {
      gpu.printf "never\n"
    }
    gpu.terminator
  }
  return
}
