// pipeline: stock
// No wait, a wait in the wrong place, a stream that goes on, and a token that stays in a callee.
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
  func.func private @start(%data: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %0 = gpu.wait async
    %1 = gpu.launch_func async [%0] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    return
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %data = gpu.alloc host_shared () : memref<4xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %data[%i] : memref<4xindex>
    }
    %a0 = gpu.wait async
    %a1 = gpu.launch_func async [%a0] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    // Never awaited.
    %0 = memref.load %data[%c1] : memref<4xindex>
    vector.print %0 : index

    %b0 = gpu.wait async
    %b1 = gpu.launch_func async [%b0] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    %1 = memref.load %data[%c1] : memref<4xindex>
    vector.print %1 : index
    %b2 = gpu.launch_func async [%b1] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    %2 = memref.load %data[%c1] : memref<4xindex>
    vector.print %2 : index
    gpu.wait [%b2]  // too late

    %d0 = gpu.wait async
    %d1 = gpu.launch_func async [%d0] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    %e0 = gpu.wait async
    %e1 = gpu.launch_func async [%e0] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
    gpu.wait [%d1, %e1]

    call @start(%data) : (memref<4xindex>) -> ()
    %3 = memref.load %data[%c1] : memref<4xindex>
    vector.print %3 : index

    %f0 = gpu.wait async
    %f1 = scf.for %round = %c1 to %c4 step %c1 iter_args(%before = %f0) -> !gpu.async.token {
      %after = gpu.launch_func async [%before] @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%data : memref<4xindex>, %data : memref<4xindex>)
      %4 = memref.load %data[%c1] : memref<4xindex>
      vector.print %4 : index
      scf.yield %after : !gpu.async.token
    }
    %f2 = gpu.dealloc async [%f1] %data : memref<4xindex>
    gpu.wait [%f2]
    return
  }
}
