# AMD GPUs. cpu.yaml explains the keys.
like: cpu
triple: amdgcn-amd-amdhsa
reach: compiles, and runs on the emulator

inferred:
  rank: 3
  passes: [convert-gpu-to-rocdl, rocdl-attach-target, gpu-to-hsaco]
  finishing: [gpu-to-llvm, gpu-module-to-binary, gpu-to-cubin, gpu-to-hsaco, gpu-lower-to-nvvm-pipeline]
  ops: [amdgpu.*, rocdl.*]

device:
  runner: ROCm
  runtime: rocm
  code-ending: s
  attribute: "#rocdl.target"
  attached-by: rocdl-attach-target
  chip-roles: [rocdl-chip, rocdl-chipset]
  host-only: [cf.assert, memref.copy strided]
  private-allocas: true
  ignores-host-shared: true
