// Neighbouring bytes are no race; a word that covers them is.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %all = arith.constant -1 : i32
  %bytes = memref.alloc() : memref<8xi8>
  %bytes_any = memref.cast %bytes : memref<8xi8> to memref<*xi8>
  gpu.host_register %bytes_any : memref<*xi8>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %byte = arith.index_cast %tx : index to i8
    memref.store %byte, %bytes[%tx] : memref<8xi8>
    %is_last = arith.cmpi eq, %tx, %c7 : index
    scf.if %is_last {
      %words = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
      memref.store %all, %words[%c1] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}
