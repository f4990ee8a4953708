// Loops of each kind, and the places where the stack is given back.
func.func private @with_own_frame() {
  %row = memref.alloca() : memref<1024xi64>
  return
}
func.func private @printMemrefF32(memref<*xf32>)
func.func private @accumulate(memref<*xf32>)
func.func @loops(%n: index, %data: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 2000 : index
  %0 = scf.while (%i = %c0) : (index) -> index {
    %goes_on = arith.cmpi slt, %i, %many : index
    scf.condition(%goes_on) %i : index
  } do {
  ^body(%i: index):
    %row = memref.alloca() : memref<1024xi64>  // error[alloca-in-loop]
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  scf.for %i = %c0 to %n step %c1 {
    %row = memref.alloca() : memref<1024xi64>  // warning[alloca-in-loop]
  }
  affine.for %i = 0 to 500 {
    %row = memref.alloca() : memref<1024xi64>  // warning[alloca-in-loop]
  }
  affine.for %i = 0 to 4 {
    %row = memref.alloca() : memref<1024xi64>  // note[alloca-in-loop]
  }
  scf.for %i = %c0 to %n step %c1 {
    %any = memref.cast %data : memref<4xf32> to memref<*xf32>  // warning[alloca-in-loop]
    func.call @accumulate(%any) : (memref<*xf32>) -> ()
  }
  scf.for %i = %c0 to %n step %c1 {
    %any = memref.cast %data : memref<4xf32> to memref<*xf32>
    func.call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  }
  scf.for %i = %c0 to %many step %c1 {
    func.call @with_own_frame() : () -> ()
    memref.alloca_scope {
      %row = memref.alloca() : memref<1024xi64>
    }
  }
  scf.for %i = %c0 to %many step %c1 {
    %saved = llvm.intr.stacksave : !llvm.ptr
    %row = memref.alloca() : memref<1024xi64>
    llvm.intr.stackrestore %saved : !llvm.ptr
  }
  return
}
