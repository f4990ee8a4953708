# NVIDIA GPUs. cpu.yaml explains the keys.
like: cpu
triple: nvptx64-nvidia-cuda
reach: compiles, and runs on the emulator

inferred:
  rank: 2
  passes: [convert-gpu-to-nvvm, nvvm-attach-target, gpu-to-cubin, gpu-lower-to-nvvm-pipeline]
  finishing: [gpu-to-llvm, gpu-module-to-binary, gpu-to-cubin, gpu-to-hsaco, gpu-lower-to-nvvm-pipeline]
  ops: [gpu.*, nvgpu.*, nvvm.*]

device:
  runner: CUDA
  runtime: cuda
  code-ending: ptx
  attribute: "#nvvm.target"
  attached-by: nvvm-attach-target
  chip-roles: [nvvm-chip]
  has-ptx: true
  host-only: [memref.copy strided]
