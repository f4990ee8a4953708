// pipeline: stock
// One size is a captured constant, and the other is known only at run time.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<4xindex>
  %any = memref.cast %out : memref<4xindex> to memref<*xindex>
  gpu.host_register %any : memref<*xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %fixed = memref.alloca(%c4) {alignment = 16} : memref<2x?xindex>
    memref.store %c4, %fixed[%bx, %tx] : memref<2x?xindex>
    %0 = memref.load %fixed[%by, %tx] : memref<2x?xindex>
    %size = arith.addi %tx, %c1 : index
    %grown = memref.alloca(%size) : memref<?xindex>
    memref.store %0, %grown[%bx] : memref<?xindex>
    %1 = memref.load %grown[%by] : memref<?xindex>
    memref.store %1, %out[%tx] : memref<4xindex>
    gpu.terminator
  }
  %shown = memref.load %out[%c1] : memref<4xindex>
  vector.print %shown : index
  return
}
