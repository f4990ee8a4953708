// pipeline: stock
// Barriers, allocas and effects in kernels and in the device functions that they call.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func private @meet() {
      gpu.barrier  // error[divergent-barrier]
      return
    }
    func.func private @scratch(%size: index, %out: memref<4xindex>) {
      %c0 = arith.constant 0 : index
      %row = memref.alloca(%size) : memref<?xindex>  // error[kernel-dynamic-alloca]
      %0 = memref.load %row[%c0] : memref<?xindex>
      memref.store %0, %out[%c0] : memref<4xindex>
      return
    }
    gpu.func @uneven(%out: memref<4xindex>, %n: index) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %tx = gpu.thread_id x
      scf.for %i = %c0 to %tx step %c1 {
        func.call @meet() : () -> ()
      }
      %is_in = arith.cmpi ult, %tx, %n : index
      scf.if %is_in {
        gpu.barrier  // warning[divergent-barrier]
      }
      func.call @scratch(%n, %out) : (index, memref<4xindex>) -> ()
      gpu.return
    }
    gpu.func @even(%out: memref<4xindex>, %n: index) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %tx = gpu.thread_id x
      scf.for %i = %c0 to %n step %c1 {
        gpu.barrier
      }
      scf.for %i = %tx to %c4 step %c4 {
        gpu.barrier
      }
      %size = arith.muli %c4, %c4 : index
      %row = memref.alloca(%size) : memref<?xindex>
      memref.store %tx, %out[%tx] : memref<4xindex>
      gpu.return
    }
    gpu.func @idle(%out: memref<4xindex>) kernel {
      %tx = gpu.thread_id x
      %own = memref.alloca() : memref<4xindex>
      %0 = memref.load %out[%tx] : memref<4xindex>
      memref.store %0, %own[%tx] : memref<4xindex>
      gpu.return
    }
  }
  func.func @run(%out: memref<4xindex>, %n: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch_func @kernels::@uneven blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%out : memref<4xindex>, %n : index)
    gpu.launch_func @kernels::@even blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%out : memref<4xindex>, %n : index)
    gpu.launch_func @kernels::@idle blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%out : memref<4xindex>)  // warning[effect-free-kernel]
    return
  }
}
