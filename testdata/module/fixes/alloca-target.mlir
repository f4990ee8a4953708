// pipeline: attached
// The `gpu.module` names its own target, and the size is known only at run time.
module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target<O = 0, chip = "sm_60">] {
    gpu.func @count() kernel {
      %c0 = arith.constant 0 : index
      %size = gpu.block_dim x
      %row = memref.alloca(%size) : memref<?xindex>
      memref.store %size, %row[%c0] : memref<?xindex>
      %0 = memref.load %row[%c0] : memref<?xindex>
      gpu.printf "%lld\n", %0 : index
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@count blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
    return
  }
}
