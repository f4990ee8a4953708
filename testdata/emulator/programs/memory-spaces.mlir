// Two views of dynamic shared memory, and private memory, kept across a barrier in each block.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %i64 = arith.constant 64 : i32
  %i100 = arith.constant 100 : i32
  %out = memref.alloc() : memref<3x8xi32>
  %out_any = memref.cast %out : memref<3x8xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c3, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
             dynamic_shared_memory_size %i64 {
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %tile = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi32, #gpu.address_space<workgroup>>
    %view = memref.view %bytes[%c32][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi32, #gpu.address_space<workgroup>>
    %own = memref.alloca() : memref<8xi32>
    scf.for %k = %c0 to %c8 step %c1 {
      %product = arith.muli %k, %tx : index
      %word = arith.index_cast %product : index to i32
      memref.store %word, %own[%k] : memref<8xi32>
    }
    %id = affine.linearize_index [%bx, %tx] by (3, 8) : index
    %t = arith.index_cast %id : index to i32
    %hundreds = arith.muli %t, %i100 : i32
    memref.store %t, %tile[%tx] : memref<8xi32, #gpu.address_space<workgroup>>
    memref.store %hundreds, %view[%tx] : memref<8xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %mirror = arith.subi %c7, %tx : index
    %a = memref.load %tile[%mirror] : memref<8xi32, #gpu.address_space<workgroup>>
    %b = memref.load %view[%mirror] : memref<8xi32, #gpu.address_space<workgroup>>
    %c = memref.load %own[%mirror] : memref<8xi32>
    %ab = arith.addi %a, %b : i32
    %abc = arith.addi %ab, %c : i32
    memref.store %abc, %out[%bx, %tx] : memref<3x8xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
