// The host reads what a copy writes, and a kernel reads what another stream's kernel writes.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @move(%from: memref<4xi32>, %to: memref<4xi32>) kernel {
      %tx = gpu.thread_id x
      %value = memref.load %from[%tx] : memref<4xi32>
      memref.store %value, %to[%tx] : memref<4xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %i1 = arith.constant 1 : i32
    %i5 = arith.constant 5 : i32
    %a = memref.alloc() : memref<4xi32>
    %a_any = memref.cast %a : memref<4xi32> to memref<*xi32>
    gpu.host_register %a_any : memref<*xi32>
    %b = memref.alloc() : memref<4xi32>
    %b_any = memref.cast %b : memref<4xi32> to memref<*xi32>
    gpu.host_register %b_any : memref<*xi32>
    %c = memref.alloc() : memref<4xi32>
    %c_any = memref.cast %c : memref<4xi32> to memref<*xi32>
    gpu.host_register %c_any : memref<*xi32>
    %d = memref.alloc() : memref<4xi32>
    %d_any = memref.cast %d : memref<4xi32> to memref<*xi32>
    gpu.host_register %d_any : memref<*xi32>
    linalg.fill ins(%i5 : i32) outs(%a : memref<4xi32>)
    %t0 = gpu.wait async
    %u0 = gpu.wait async
    %t1 = gpu.launch_func async [%t0] @kernels::@move blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%a : memref<4xi32>, %b : memref<4xi32>)
    %u1 = gpu.launch_func async [%u0] @kernels::@move blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%b : memref<4xi32>, %c : memref<4xi32>)
    %u2 = gpu.memcpy async [%u1] %d, %c : memref<4xi32>, memref<4xi32>
    gpu.wait [%t1]
    func.call @printMemrefI32(%d_any) : (memref<*xi32>) -> ()
    memref.store %i1, %a[%c0] : memref<4xi32>
    gpu.wait [%u2]
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
