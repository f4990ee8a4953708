mlir-opt kernel.mlir -gpu-kernel-outlining \
| mlir-opt -p 'builtin.module(gpu.module(convert-gpu-to-nvvm,gpu-to-cubin{chip=sm_70}))' \
| mlir-opt -gpu-to-llvm -reconcile-unrealized-casts
