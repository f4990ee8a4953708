// pipeline: threaded
// The host writes in a loop, reads through a view, and reads in a callee.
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
  func.func private @show(%buffer: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %0 = memref.load %buffer[%c1] : memref<4xindex>
    vector.print %0 : index
    return
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %sized = gpu.alloc(%c4) : memref<?xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %sized[%i] : memref<?xindex>
    }
    %in = memref.cast %sized : memref<?xindex> to memref<4xindex>
    %out = gpu.alloc() : memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%in : memref<4xindex>, %out : memref<4xindex>)
    %tail = memref.subview %out[2] [2] [1] : memref<4xindex> to memref<2xindex, strided<[1], offset: 2>>
    %0 = memref.load %tail[%c1] : memref<2xindex, strided<[1], offset: 2>>
    vector.print %0 : index
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%out : memref<4xindex>, %out : memref<4xindex>)
    call @show(%out) : (memref<4xindex>) -> ()
    gpu.dealloc %out : memref<4xindex>
    gpu.dealloc %sized : memref<?xindex>
    return
  }
}
