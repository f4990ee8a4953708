// The module rules see this fault too, and it is reported once.
memref.global "private" constant @table : memref<2xi32> = dense<[7, 8]>
func.func @main() {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %value = memref.load %table[%tx] : memref<2xi32>
    gpu.printf "%d\n", %value : i32
    gpu.terminator
  }
  return
}
