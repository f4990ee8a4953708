// pipeline: --symbol-dce --gpu-kernel-outlining --convert-gpu-to-rocdl=chipset=gfx90a --rocdl-attach-target=chip=gfx90a --gpu-to-llvm --reconcile-unrealized-casts --gpu-module-to-binary
// check: allowed-dialects
// fix: verified: matches (AMDGCN
func.func @f(%values: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %value = memref.load %values[%x] : memref<8xf32>
    %bounded = math.tanh %value : f32
    memref.store %bounded, %values[%x] : memref<8xf32>
    gpu.terminator
  }
  return
}

// With the transform dialect loaded, `math.tanh` becomes an intrinsic.
module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @nothing(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
