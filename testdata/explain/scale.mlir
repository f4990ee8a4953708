// Doubles 64 numbers, four to a thread.
func.func @scale(%data: memref<64xf32>) {
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c1, %sz = %c1) {
    %first = arith.constant 0 : index
    %count = arith.constant 4 : index
    %step = arith.constant 1 : index
    scf.for %i = %first to %count step %step {
      %at = affine.apply affine_map<(t, i) -> (4 * t + i)>(%tx, %i)
      %x = memref.load %data[%at] : memref<64xf32>
      %y = arith.addf %x, %x : f32
      memref.store %y, %data[%at] : memref<64xf32>
    }
    gpu.terminator
  }
  return
}
