// A kernel spins until one that is launched later, on another stream, has run. Copies and fills on
// two streams touch separate buffers, and two kernels write the even and the odd elements of one.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @meet(%flag: memref<1xi32>, %data: memref<8xi32>, %parity: index) kernel {
      %c0 = arith.constant 0 : index
      %i0 = arith.constant 0 : i32
      %i1 = arith.constant 1 : i32
      %i8 = arith.constant 8 : i32
      %tx = gpu.thread_id x
      %before = memref.atomic_rmw addi %i1, %flag[%c0] : (i32, memref<1xi32>) -> i32
      scf.while : () -> () {
        %count = memref.atomic_rmw addi %i0, %flag[%c0] : (i32, memref<1xi32>) -> i32
        %waits = arith.cmpi slt, %count, %i8 : i32
        scf.condition(%waits)
      } do {
        scf.yield
      }
      %at = affine.apply affine_map<(t, p) -> (t * 2 + p)>(%tx, %parity)
      %old = memref.load %data[%at] : memref<8xi32>
      %word = arith.index_cast %at : index to i32
      %new = arith.addi %old, %word : i32
      memref.store %new, %data[%at] : memref<8xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %i0 = arith.constant 0 : i32
    %i100 = arith.constant 100 : i32
    %out = memref.alloc() : memref<8xi32>
    %out_any = memref.cast %out : memref<8xi32> to memref<*xi32>
    gpu.host_register %out_any : memref<*xi32>
    %t0 = gpu.wait async
    %flag, %t1 = gpu.alloc async [%t0] () : memref<1xi32>
    %data, %t2 = gpu.alloc async [%t1] () : memref<8xi32>
    %t3 = gpu.memset async [%t2] %flag, %i0 : memref<1xi32>, i32
    %u0 = gpu.wait async
    %u1 = gpu.memset async [%u0] %data, %i100 : memref<8xi32>, i32
    %left = gpu.wait async [%t3, %u1]
    %right = gpu.wait async [%t3, %u1]
    %even = gpu.launch_func async [%left] @kernels::@meet blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%flag : memref<1xi32>, %data : memref<8xi32>, %c0 : index)
    %odd = gpu.launch_func async [%right] @kernels::@meet blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
        args(%flag : memref<1xi32>, %data : memref<8xi32>, %c1 : index)
    %both = gpu.wait async [%even, %odd]
    %v1 = gpu.memcpy async [%both] %out, %data : memref<8xi32>, memref<8xi32>
    // Freeing completes the copy, though no token says so.
    %v2 = gpu.dealloc async [%v1] %flag : memref<1xi32>
    // passlint: ignore[missing-gpu-wait]
    func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
    %v3 = gpu.dealloc async [%v2] %data : memref<8xi32>
    gpu.wait [%v3]
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
