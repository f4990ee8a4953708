// pipeline: stock
// The allocation is asynchronous, which a `host_shared` one cannot be.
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
    %start = gpu.wait async
    %data, %ready = gpu.alloc async [%start] () : memref<4xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %data[%i] : memref<4xindex>
    }
    %ran = gpu.launch_func async [%ready] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    gpu.wait [%ran]
    %0 = memref.load %data[%c1] : memref<4xindex>
    vector.print %0 : index
    %idle = gpu.wait async
    %freed = gpu.dealloc async [%idle] %data : memref<4xindex>
    gpu.wait [%freed]
    return
  }
}
