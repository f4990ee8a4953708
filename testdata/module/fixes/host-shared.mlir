// pipeline: stock
// Heap, stack and global memory reach a kernel, and one of two buffers through a select.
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
  memref.global "private" constant @table : memref<4xindex> = dense<[10, 20, 30, 40]>
  memref.global "private" @state : memref<4xindex> = dense<1>
  func.func private @advance() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %state = memref.get_global @state : memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%state : memref<4xindex>, %state : memref<4xindex>)
    %0 = memref.load %state[%c1] : memref<4xindex>
    vector.print %0 : index
    return
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %table = memref.get_global @table : memref<4xindex>
    %heap = memref.alloc(%c4) {alignment = 64} : memref<?xindex>  // sized at run time
    %view = memref.cast %heap : memref<?xindex> to memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%table : memref<4xindex>, %view : memref<4xindex>)
    %stack = memref.alloca() : memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%view : memref<4xindex>, %stack : memref<4xindex>)
    %0 = memref.load %stack[%c1] : memref<4xindex>
    vector.print %0 : index
    memref.dealloc %heap : memref<?xindex>
    call @advance() : () -> ()
    call @advance() : () -> ()

    %left = memref.alloc() : memref<4xindex>
    %right = memref.alloc() : memref<4xindex>
    %is_low = arith.cmpi ult, %0, %c4 : index
    %either = arith.select %is_low, %left, %right : memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%table : memref<4xindex>, %either : memref<4xindex>)
    %1 = memref.load %either[%c1] : memref<4xindex>
    vector.print %1 : index
    memref.dealloc %either : memref<4xindex>
    return
  }
}
