// pipeline: threaded
// Freed in a loop, freed twice, freed by a callee, leaked on one path, and leaked from both branches.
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
  func.func private @release(%buffer: memref<4xindex>) {
    gpu.dealloc %buffer : memref<4xindex>
    return
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %host = memref.alloc() : memref<4xindex>
    affine.for %i = 0 to 4 {
      memref.store %c4, %host[%i] : memref<4xindex>
    }
    %looped = gpu.alloc() : memref<4xindex>
    %twice = gpu.alloc() : memref<4xindex>
    %lent = gpu.alloc() : memref<4xindex>
    %partly = gpu.alloc() : memref<4xindex>
    gpu.memcpy %looped, %host : memref<4xindex>, memref<4xindex>
    scf.for %round = %c1 to %c4 step %c1 {
      gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%looped : memref<4xindex>, %twice : memref<4xindex>)
      gpu.dealloc %looped : memref<4xindex>  // no longer needed
    }
    call @release(%lent) : (memref<4xindex>) -> ()
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%twice : memref<4xindex>, %lent : memref<4xindex>)
    gpu.dealloc %twice : memref<4xindex>
    gpu.memcpy %host, %lent : memref<4xindex>, memref<4xindex>
    gpu.dealloc %twice : memref<4xindex>
    %0 = memref.load %host[%c1] : memref<4xindex>
    vector.print %0 : index
    %is_low = arith.cmpi ult, %0, %c4 : index
    scf.if %is_low {
      gpu.dealloc %partly : memref<4xindex>
    }
    %either = scf.if %is_low -> memref<4xindex> {
      %1 = gpu.alloc() : memref<4xindex>
      scf.yield %1 : memref<4xindex>
    } else {
      %1 = gpu.alloc() : memref<4xindex>
      scf.yield %1 : memref<4xindex>
    }
    gpu.memcpy %either, %host : memref<4xindex>, memref<4xindex>
    memref.dealloc %host : memref<4xindex>
    return
  }
}
