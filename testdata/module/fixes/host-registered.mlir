// pipeline: threaded
// `gpu-async-region` rules out `host_shared`. One buffer is unregistered too early.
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
  func.func private @make() -> memref<4xindex> {
    %0 = memref.alloc() : memref<4xindex>
    return %0 : memref<4xindex>
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %table = memref.get_global @table : memref<4xindex>
    %state = memref.get_global @state : memref<4xindex>
    %made = call @make() : () -> memref<4xindex>
    %stack = memref.alloca() : memref<4xindex>
    %early = memref.alloc() : memref<4xindex>
    %any = memref.cast %early : memref<4xindex> to memref<*xindex>
    gpu.host_register %any : memref<*xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%table : memref<4xindex>, %early : memref<4xindex>)
    gpu.host_unregister %any : memref<*xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%early : memref<4xindex>, %made : memref<4xindex>)
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%made : memref<4xindex>, %stack : memref<4xindex>)
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%stack : memref<4xindex>, %state : memref<4xindex>)
    %0 = memref.load %state[%c1] : memref<4xindex>
    vector.print %0 : index
    memref.dealloc %made : memref<4xindex>
    memref.dealloc %early : memref<4xindex>
    return
  }
}
