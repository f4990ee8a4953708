// Calls, recursion, a global and the heap on the device, and a masked tail.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    memref.global "private" @table : memref<4xi32> = dense<[3, 5, 7, 9]>
    func.func private @fibonacci(%n: i32) -> i32 {
      %i1 = arith.constant 1 : i32
      %i2 = arith.constant 2 : i32
      %is_small = arith.cmpi slt, %n, %i2 : i32
      %result = scf.if %is_small -> i32 {
        scf.yield %n : i32
      } else {
        %one_less = arith.subi %n, %i1 : i32
        %two_less = arith.subi %n, %i2 : i32
        %a = func.call @fibonacci(%one_less) : (i32) -> i32
        %b = func.call @fibonacci(%two_less) : (i32) -> i32
        %sum = arith.addi %a, %b : i32
        scf.yield %sum : i32
      }
      return %result : i32
    }
    gpu.func @fill(%out: memref<6xi32>) kernel {
      %c4 = arith.constant 4 : index
      %tx = gpu.thread_id x
      %table = memref.get_global @table : memref<4xi32>
      %heap = memref.alloc() : memref<4xi32>
      memref.copy %table, %heap : memref<4xi32> to memref<4xi32>
      %n = memref.load %heap[%tx] : memref<4xi32>
      memref.dealloc %heap : memref<4xi32>
      %value = func.call @fibonacci(%n) : (i32) -> i32
      %four = vector.broadcast %value : i32 to vector<4xi32>
      %at = arith.muli %tx, %c4 : index
      vector.transfer_write %four, %out[%at] : vector<4xi32>, memref<6xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %out = memref.alloc() : memref<6xi32>
    %out_any = memref.cast %out : memref<6xi32> to memref<*xi32>
    gpu.host_register %out_any : memref<*xi32>
    gpu.launch_func @kernels::@fill blocks in (%c1, %c1, %c1) threads in (%c2, %c1, %c1)
        args(%out : memref<6xi32>)
    func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>)
}
