// Atomics of many blocks, and a compare-and-swap loop, are no race. The launch is large enough for
// the kernel to be optimised.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c100 = arith.constant 100 : index
  %i0 = arith.constant 0 : i32
  %i3 = arith.constant 3 : i32
  %f0 = arith.constant 0.0 : f32
  %f1 = arith.constant 1.0 : f32
  %ints = memref.alloc() : memref<3xi32>
  %ints_any = memref.cast %ints : memref<3xi32> to memref<*xi32>
  gpu.host_register %ints_any : memref<*xi32>
  %floats = memref.alloc() : memref<2xf32>
  %floats_any = memref.cast %floats : memref<2xf32> to memref<*xf32>
  gpu.host_register %floats_any : memref<*xf32>
  linalg.fill ins(%i0 : i32) outs(%ints : memref<3xi32>)
  linalg.fill ins(%f0 : f32) outs(%floats : memref<2xf32>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c100, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c100, %sy = %c1, %sz = %c1) {
    %id = affine.linearize_index [%bx, %tx] by (100, 100) : index
    %t = arith.index_cast %id : index to i32
    %real = arith.sitofp %t : i32 to f32
    %a = memref.atomic_rmw addi %t, %ints[%c0] : (i32, memref<3xi32>) -> i32
    %b = memref.atomic_rmw maxs %t, %ints[%c1] : (i32, memref<3xi32>) -> i32
    %c = memref.atomic_rmw addf %f1, %floats[%c0] : (f32, memref<2xf32>) -> f32
    %d = memref.atomic_rmw maximumf %real, %floats[%c1] : (f32, memref<2xf32>) -> f32
    %e = memref.generic_atomic_rmw %ints[%c2] : memref<3xi32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %i3 : i32
      memref.atomic_yield %new : i32
    }
    gpu.terminator
  }
  func.call @printMemrefI32(%ints_any) : (memref<*xi32>) -> ()
  func.call @printMemrefF32(%floats_any) : (memref<*xf32>) -> ()
  return
}
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
