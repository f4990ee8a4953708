func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %trips = memref.alloc() : memref<1xindex>
  %trips_any = memref.cast %trips : memref<1xindex> to memref<*xindex>
  gpu.host_register %trips_any : memref<*xindex>
  memref.store %c3, %trips[%c0] : memref<1xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c2, %sz = %c1) {
    %count = memref.load %trips[%c0] : memref<1xindex>
    scf.for %k = %ty to %count step %c1 {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}
