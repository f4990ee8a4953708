// pipeline: amd
// Allocas in the default, the global and the workgroup space.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %out = memref.alloc() : memref<4xindex>
  %any = memref.cast %out : memref<4xindex> to memref<*xindex>
  gpu.host_register %any : memref<*xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %flat = memref.alloca() : memref<2048xindex>
    memref.store %c4, %flat[%bx] : memref<2048xindex>
    %0 = memref.load %flat[%by] : memref<2048xindex>
    %far = memref.alloca() : memref<4xindex, #gpu.address_space<global>>
    memref.store %0, %far[%bx] : memref<4xindex, #gpu.address_space<global>>
    %1 = memref.load %far[%by] : memref<4xindex, #gpu.address_space<global>>
    %tile = memref.alloca() : memref<4xindex, #gpu.address_space<workgroup>>
    memref.store %1, %tile[%tx] : memref<4xindex, #gpu.address_space<workgroup>>
    gpu.barrier
    %2 = memref.load %tile[%bx] : memref<4xindex, #gpu.address_space<workgroup>>
    memref.store %2, %out[%tx] : memref<4xindex>
    gpu.terminator
  }
  %shown = memref.load %out[%c1] : memref<4xindex>
  vector.print %shown : index
  return
}
