// A dot product of 2^20 elements, with one thread for each. Nearly all that a thread does is to
// pass eight barriers, which is the emulator's worst case.
func.func private @loops(%a: memref<4096x256xf32>, %b: memref<4096x256xf32>, %c: memref<1x4096xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %part = 0 to 4096 {
    %sum = affine.for %i = 0 to 256 iter_args(%so_far = %zero) -> f32 {
      %x = memref.load %a[%part, %i] : memref<4096x256xf32>
      %y = memref.load %b[%part, %i] : memref<4096x256xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %so_far, %product : f32
      affine.yield %next : f32
    }
    affine.store %sum, %c[0, %part] : memref<1x4096xf32>
  }
  return
}

func.func private @kernels(%a: memref<4096x256xf32>, %b: memref<4096x256xf32>, %c: memref<1x4096xf32>) {
  %c1 = arith.constant 1 : index
  %c4096 = arith.constant 4096 : index
  %c256 = arith.constant 256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4096, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1)
             workgroup(%sums : memref<256xf32, 3>) {
    %zero = arith.constant 0.0 : f32
    %c0 = arith.constant 0 : index
    %c128 = arith.constant 128 : index
    %own = affine.for %first = 0 to 256 step 256 iter_args(%so_far = %zero) -> f32 {
      %i = arith.addi %first, %tx : index
      %x = memref.load %a[%bx, %i] : memref<4096x256xf32>
      %y = memref.load %b[%bx, %i] : memref<4096x256xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %so_far, %product : f32
      affine.yield %next : f32
    }
    memref.store %own, %sums[%tx] : memref<256xf32, 3>
    affine.for %level = 0 to 8 {
      gpu.barrier
      %half = arith.shrui %c128, %level : index
      %adds = arith.cmpi ult, %tx, %half : index
      scf.if %adds {
        %partner = arith.addi %tx, %half : index
        %near = memref.load %sums[%tx] : memref<256xf32, 3>
        %far = memref.load %sums[%partner] : memref<256xf32, 3>
        %both = arith.addf %near, %far : f32
        memref.store %both, %sums[%tx] : memref<256xf32, 3>
      }
    }
    %is_first = arith.cmpi eq, %tx, %c0 : index
    scf.if %is_first {
      %sum = memref.load %sums[%c0] : memref<256xf32, 3>
      memref.store %sum, %c[%c0, %bx] : memref<1x4096xf32>
    }
    gpu.terminator
  }
  return
}
