// Device memory on the host, uses after a dealloc, and leaks.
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
  func.func @copied_by_the_host(%host: memref<4xindex>) -> memref<4xindex> {
    %device = gpu.alloc() : memref<4xindex>
    gpu.memcpy %device, %host : memref<4xindex>, memref<4xindex>
    memref.copy %device, %host : memref<4xindex> to memref<4xindex>  // error[device-memory-on-host]
    return %device : memref<4xindex>
  }
  func.func @stored_on_one_path(%flag: i1, %unknown: memref<4xindex>) -> memref<4xindex> {
    %c1 = arith.constant 1 : index
    %device = gpu.alloc() : memref<4xindex>
    %either = arith.select %flag, %device, %unknown : memref<4xindex>
    memref.store %c1, %either[%c1] : memref<4xindex>  // warning[device-memory-on-host]
    return %device : memref<4xindex>
  }
  func.func @freed_on_one_path(%flag: i1, %host: memref<4xindex>) {
    %buffer = memref.alloc() : memref<4xindex>
    scf.if %flag {
      memref.dealloc %buffer : memref<4xindex>
    }
    memref.copy %buffer, %host : memref<4xindex> to memref<4xindex>  // warning[use-after-dealloc]
    return
  }
  func.func @freed_on_the_other_path(%flag: i1, %host: memref<4xindex>) {
    %buffer = gpu.alloc() : memref<4xindex>
    scf.if %flag {
      gpu.dealloc %buffer : memref<4xindex>
    } else {
      gpu.memcpy %host, %buffer : memref<4xindex>, memref<4xindex>
      gpu.dealloc %buffer : memref<4xindex>
    }
    return
  }
  func.func @freed_in_each_iteration(%n: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %outer = gpu.alloc() : memref<4xindex>
    scf.for %i = %c1 to %c4 step %c1 {
      %inner = gpu.alloc() : memref<4xindex>
      gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%outer : memref<4xindex>, %inner : memref<4xindex>)  // error[use-after-dealloc]
      gpu.dealloc %inner : memref<4xindex>
      gpu.dealloc %outer : memref<4xindex>
    }
    return
  }
  func.func @replaced_in_each_iteration(%n: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %first = gpu.alloc() : memref<4xindex>
    %last = scf.for %i = %c1 to %n step %c1 iter_args(%old = %first) -> memref<4xindex> {
      %new = gpu.alloc() : memref<4xindex>
      gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%old : memref<4xindex>, %new : memref<4xindex>)
      gpu.dealloc %old : memref<4xindex>
      scf.yield %new : memref<4xindex>
    }
    gpu.dealloc %last : memref<4xindex>
    return
  }
  func.func @leaked_by_an_early_return(%flag: i1) {
    %buffer = gpu.alloc() : memref<4xindex>  // warning[gpu-alloc-leak]
    cf.cond_br %flag, ^early, ^late
  ^early:
    return
  ^late:
    gpu.dealloc %buffer : memref<4xindex>
    return
  }
  func.func private @make() -> memref<4xindex> {
    %buffer = gpu.alloc() : memref<4xindex>
    return %buffer : memref<4xindex>
  }
  func.func @freed_by_the_caller() {
    %buffer = call @make() : () -> memref<4xindex>
    gpu.dealloc %buffer : memref<4xindex>
    return
  }
}
