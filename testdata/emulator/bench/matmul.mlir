// A product of 512x512 matrices, with one thread for each element of the result.
func.func private @loops(%a: memref<512x512xf32>, %b: memref<512x512xf32>, %c: memref<512x512xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 512 {
    affine.for %j = 0 to 512 {
      %sum = affine.for %k = 0 to 512 iter_args(%so_far = %zero) -> f32 {
        %x = memref.load %a[%i, %k] : memref<512x512xf32>
        %y = memref.load %b[%k, %j] : memref<512x512xf32>
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %so_far, %product : f32
        affine.yield %next : f32
      }
      memref.store %sum, %c[%i, %j] : memref<512x512xf32>
    }
  }
  return
}

func.func private @kernels(%a: memref<512x512xf32>, %b: memref<512x512xf32>, %c: memref<512x512xf32>) {
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c32, %gy = %c32, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c16, %sz = %c1) {
    %zero = arith.constant 0.0 : f32
    %i = affine.linearize_index [%by, %ty] by (32, 16) : index
    %j = affine.linearize_index [%bx, %tx] by (32, 16) : index
    %sum = affine.for %k = 0 to 512 iter_args(%so_far = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : memref<512x512xf32>
      %y = memref.load %b[%k, %j] : memref<512x512xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %so_far, %product : f32
      affine.yield %next : f32
    }
    memref.store %sum, %c[%i, %j] : memref<512x512xf32>
    gpu.terminator
  }
  return
}
