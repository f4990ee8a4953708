// A view at an odd byte, and a vector that promises 16 bytes. The same vector without the promise
// is sound.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %t0 = gpu.wait async
  %bytes, %t1 = gpu.alloc async [%t0] () : memref<16xi8>
  %promised, %t2 = gpu.alloc async [%t1] () : memref<16xf32>
  %plain, %t3 = gpu.alloc async [%t2] () : memref<16xf32>
  gpu.wait [%t3]
  %view = memref.view %bytes[%c2][] : memref<16xi8> to memref<2xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %at = affine.apply affine_map<(t) -> (t * 5)>(%tx)
    vector.store %ones, %plain[%at] : memref<16xf32>, vector<4xf32>
    vector.store %ones, %promised[%at] {alignment = 16} : memref<16xf32>, vector<4xf32>
    memref.store %one, %view[%tx] : memref<2xf32>
    gpu.terminator
  }
  %u0 = gpu.wait async
  %u1 = gpu.dealloc async [%u0] %bytes : memref<16xi8>
  %u2 = gpu.dealloc async [%u1] %promised : memref<16xf32>
  %u3 = gpu.dealloc async [%u2] %plain : memref<16xf32>
  gpu.wait [%u3]
  return
}
