// Blocks wait for each other by spinning, keep their workgroup memory meanwhile, and then read what
// the others wrote.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i4 = arith.constant 4 : i32
  %i10 = arith.constant 10 : i32
  %arrived = memref.alloc() : memref<1xi32>
  %arrived_any = memref.cast %arrived : memref<1xi32> to memref<*xi32>
  gpu.host_register %arrived_any : memref<*xi32>
  %posted = memref.alloc() : memref<4xi32>
  %posted_any = memref.cast %posted : memref<4xi32> to memref<*xi32>
  gpu.host_register %posted_any : memref<*xi32>
  %out = memref.alloc() : memref<4xi32>
  %out_any = memref.cast %out : memref<4xi32> to memref<*xi32>
  gpu.host_register %out_any : memref<*xi32>
  memref.store %i0, %arrived[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%kept : memref<1xi32, #gpu.address_space<workgroup>>) {
    %b = arith.index_cast %bx : index to i32
    %tens = arith.muli %b, %i10 : i32
    memref.store %tens, %kept[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
    memref.store %b, %posted[%bx] : memref<4xi32>
    nvvm.memory.barrier #nvvm.mem_scope<sys>
    %before = memref.atomic_rmw addi %i1, %arrived[%c0] : (i32, memref<1xi32>) -> i32
    scf.while : () -> () {
      %count = memref.atomic_rmw addi %i0, %arrived[%c0] : (i32, memref<1xi32>) -> i32
      %waits = arith.cmpi slt, %count, %i4 : i32
      scf.condition(%waits)
    } do {
      scf.yield
    }
    %mirror = arith.subi %c3, %bx : index
    %theirs = memref.load %posted[%mirror] : memref<4xi32>
    %own = memref.load %kept[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
    %sum = arith.addi %own, %theirs : i32
    memref.store %sum, %out[%bx] : memref<4xi32>
    gpu.terminator
  }
  func.call @printMemrefI32(%out_any) : (memref<*xi32>) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
