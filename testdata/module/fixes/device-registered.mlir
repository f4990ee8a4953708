// pipeline: threaded
// One view serves the host and a kernel, so no copy can stand in for it.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @add(%in: memref<4xindex>, %out: memref<4xindex>) kernel {
      %tx = gpu.thread_id x
      %old = memref.load %in[%tx] : memref<4xindex>
      %new = arith.addi %old, %tx : index
      memref.store %new, %out[%tx] : memref<4xindex>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %sized = gpu.alloc(%c4) : memref<?xindex>
    %data = memref.cast %sized : memref<?xindex> to memref<4xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %data[%i] : memref<4xindex>
    }
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    %0 = memref.load %data[%c1] : memref<4xindex>
    vector.print %0 : index
    gpu.dealloc %sized : memref<?xindex>
    return
  }
}
