// No fault: all threads store one value, and unwritten memory is loaded and then left out.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %flag = memref.alloc() : memref<1xi32>
  %flag_any = memref.cast %flag : memref<1xi32> to memref<*xi32>
  gpu.host_register %flag_any : memref<*xi32>
  %out = memref.alloc() : memref<8xi32>
  %out_any = memref.cast %out : memref<8xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<9xi32, #gpu.address_space<workgroup>>) {
    memref.store %i1, %flag[%c0] : memref<1xi32>
    %seen = memref.load %flag[%c0] : memref<1xi32>
    %t = arith.index_cast %tx : index to i32
    memref.store %t, %tile[%tx] : memref<9xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %next = arith.addi %tx, %c1 : index
    %right = memref.load %tile[%next] : memref<9xi32, #gpu.address_space<workgroup>>
    %has_right = arith.cmpi ult, %next, %sx : index
    %is_large = arith.cmpi sgt, %right, %i4 : i32
    %takes = arith.andi %has_right, %is_large : i1
    %chosen = arith.select %takes, %right, %seen : i32
    %pair = vector.load %tile[%c7] : memref<9xi32, #gpu.address_space<workgroup>>, vector<2xi32>
    %last = vector.extract %pair[0] : i32 from vector<2xi32>
    %sum = arith.addi %chosen, %last : i32
    memref.store %sum, %out[%tx] : memref<8xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
