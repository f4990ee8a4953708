// Pipeline: narrow-index
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @show(%count: index) kernel {
      gpu.printf "%d\n", %count : index
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c12 = arith.constant 12 : index
    %c4294967297 = arith.constant 4294967297 : index
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%c12 : index)
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%c4294967297 : index)
    return
  }
}
