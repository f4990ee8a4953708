// Each mode of shuffle. A lane whose source is out of range stores -1.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c32 = arith.constant 32 : index
  %i2 = arith.constant 2 : i32
  %i3 = arith.constant 3 : i32
  %i5 = arith.constant 5 : i32
  %i9 = arith.constant 9 : i32
  %i12 = arith.constant 12 : i32
  %i17 = arith.constant 17 : i32
  %i32 = arith.constant 32 : i32
  %all = arith.constant -1 : i32
  %out = memref.alloc() : memref<8x32xi32>
  %out_any = memref.cast %out : memref<8x32xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %t = arith.index_cast %tx : index to i32
    %up0, %valid0 = gpu.shuffle up %t, %i3, %i32 : i32
    %kept0 = arith.select %valid0, %up0, %all : i32
    memref.store %kept0, %out[%c0, %tx] : memref<8x32xi32>
    %down1, %valid1 = gpu.shuffle down %t, %i5, %i32 : i32
    %kept1 = arith.select %valid1, %down1, %all : i32
    memref.store %kept1, %out[%c1, %tx] : memref<8x32xi32>
    %xor2, %valid2 = gpu.shuffle xor %t, %i9, %i32 : i32
    %kept2 = arith.select %valid2, %xor2, %all : i32
    memref.store %kept2, %out[%c2, %tx] : memref<8x32xi32>
    %idx3, %valid3 = gpu.shuffle idx %t, %i17, %i32 : i32
    %kept3 = arith.select %valid3, %idx3, %all : i32
    memref.store %kept3, %out[%c3, %tx] : memref<8x32xi32>
    %five = arith.muli %t, %i5 : i32
    %in_eights = arith.constant 0x181f : i32
    %up_in_eights = arith.constant 0x1800 : i32
    %r4 = nvvm.shfl.sync up %all, %t, %i2, %up_in_eights : i32 -> i32
    memref.store %r4, %out[%c4, %tx] : memref<8x32xi32>
    %r5 = nvvm.shfl.sync down %all, %t, %i2, %in_eights : i32 -> i32
    memref.store %r5, %out[%c5, %tx] : memref<8x32xi32>
    %r6 = nvvm.shfl.sync bfly %all, %t, %i12, %in_eights : i32 -> i32
    memref.store %r6, %out[%c6, %tx] : memref<8x32xi32>
    %r7 = nvvm.shfl.sync idx %all, %t, %five, %in_eights : i32 -> i32
    memref.store %r7, %out[%c7, %tx] : memref<8x32xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
