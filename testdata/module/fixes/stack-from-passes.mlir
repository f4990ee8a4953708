// pipeline: late
// Lowering makes both allocas, so passes cure them.
func.func private @rank(%any: memref<*xi32>) -> index {
  %0 = memref.rank %any : memref<*xi32>
  return %0 : index
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 200000 : index
  %ones = arith.constant dense<1> : vector<4x4xi32>
  %tile = memref.alloca() : memref<4x4xi32>
  scf.for %i = %c0 to %n step %c1 {
    vector.transfer_write %ones, %tile[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xi32>, memref<4x4xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %any = memref.cast %tile : memref<4x4xi32> to memref<*xi32>
    %0 = func.call @rank(%any) : (memref<*xi32>) -> index
  }
  %1 = memref.load %tile[%c1, %c1] : memref<4x4xi32>
  vector.print %1 : i32
  return
}
