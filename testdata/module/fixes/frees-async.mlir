// pipeline: stock
// The token of the early dealloc is used, and the function returns in two places.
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
    %host = memref.alloc() : memref<4xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %host[%i] : memref<4xindex>
    }
    %0 = gpu.wait async
    %data, %1 = gpu.alloc async [%0] () : memref<4xindex>
    %2 = gpu.memcpy async [%1] %data, %host : memref<4xindex>, memref<4xindex>
    %3 = gpu.launch_func async [%2] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    %4 = gpu.dealloc async [%3] %data : memref<4xindex>
    %5 = gpu.memcpy async [%4] %host, %data : memref<4xindex>, memref<4xindex>
    gpu.wait [%5]
    %6 = memref.load %host[%c1] : memref<4xindex>
    vector.print %6 : index
    %is_low = arith.cmpi ult, %6, %c4 : index
    cf.cond_br %is_low, ^done, ^again
  ^again:
    %7 = gpu.wait async
    %8 = gpu.launch_func async [%7] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    gpu.wait [%8]
    return
  ^done:
    return
  }
}
