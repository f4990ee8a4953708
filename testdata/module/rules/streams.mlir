// The order of asynchronous work.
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
  gpu.module @halves {
    gpu.func @double(%data: memref<4xindex>, %at: index) kernel {
      %old = memref.load %data[%at] : memref<4xindex>
      %new = arith.addi %old, %old : index
      memref.store %new, %data[%at] : memref<4xindex>
      gpu.return
    }
  }
  func.func @waits_for_the_wrong_stream(%host: memref<4xindex>, %device: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %busy = gpu.wait async
    %idle = gpu.wait async
    %0 = gpu.memcpy async [%busy] %host, %device : memref<4xindex>, memref<4xindex>
    gpu.wait [%idle]
    %1 = memref.load %host[%c1] : memref<4xindex>  // error[missing-gpu-wait]
    return
  }
  func.func @waits_on_one_path(%flag: i1, %host: memref<4xindex>, %device: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %0 = gpu.wait async
    %1 = gpu.memcpy async [%0] %host, %device : memref<4xindex>, memref<4xindex>
    scf.if %flag {
      gpu.wait [%1]
    }
    %2 = memref.load %host[%c1] : memref<4xindex>  // warning[missing-gpu-wait]
    return
  }
  func.func @overwrites_the_source(%host: memref<4xindex>, %device: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %0 = gpu.wait async
    %1 = gpu.memcpy async [%0] %device, %host : memref<4xindex>, memref<4xindex>
    %2 = memref.load %host[%c1] : memref<4xindex>
    memref.store %2, %host[%c1] : memref<4xindex>  // error[missing-gpu-wait]
    gpu.wait [%1]
    return
  }
  func.func @launches_without_a_token(%host: memref<4xindex>, %device: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %0 = gpu.wait async
    %1 = gpu.memcpy async [%0] %device, %host : memref<4xindex>, memref<4xindex>
    gpu.launch_func @kernels::@add blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1) args(%device : memref<4xindex>, %device : memref<4xindex>)  // warning[missing-gpu-wait]
    gpu.wait [%1]
    return
  }
  func.func private @finish(%token: !gpu.async.token) {
    gpu.wait [%token]
    return
  }
  func.func @waits_in_a_callee_for_a_join(%host: memref<4xindex>, %device: memref<4xindex>) {
    %c1 = arith.constant 1 : index
    %0 = gpu.wait async
    %1 = gpu.memcpy async [%0] %host, %device : memref<4xindex>, memref<4xindex>
    %2 = gpu.wait async [%1]
    call @finish(%2) : (!gpu.async.token) -> ()
    %3 = memref.load %host[%c1] : memref<4xindex>
    return
  }
  func.func @two_streams_share_out_the_elements(%data: memref<4xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = gpu.wait async
    %1 = gpu.wait async
    %2 = gpu.launch_func async [%0] @halves::@double blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%data : memref<4xindex>, %c0 : index)
    %3 = gpu.launch_func async [%1] @halves::@double blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%data : memref<4xindex>, %c1 : index)
    gpu.wait [%2, %3]
    return
  }
}
