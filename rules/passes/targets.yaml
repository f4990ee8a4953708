# What may be left at the end of a lowering, and how a pipeline shows which target it is for.

# Ops that translate to LLVM IR as they are.
translatable:
  - llvm.*
  - omp.*
  - nvvm.*
  - rocdl.*
  - ptr.*
  - x86vector.*
  - amx.*
  - arm_neon.intr.*
  - arm_sve.intr.*
  - arm_sme.intr.*
  - vcix.*
  - builtin.module
  - gpu.module
  - gpu.binary
  - gpu.launch_func

# With no target stated, the first entry with one of its passes in the pipeline gives it. A pipeline
# that only converts a dialect or two to LLVM has not set out to finish. With no pipeline to go by,
# one is built for the first entry that has an op of the module, or else for the CPU.
inferred:
  - target: rocdl
    ops: [amdgpu.*, rocdl.*]
    passes: [convert-gpu-to-rocdl, rocdl-attach-target, gpu-to-hsaco]
    finishing: &gpu-finishing
      [gpu-to-llvm, gpu-module-to-binary, gpu-to-cubin, gpu-to-hsaco, gpu-lower-to-nvvm-pipeline]
  - target: nvvm
    ops: [gpu.*, nvgpu.*, nvvm.*]
    passes: [convert-gpu-to-nvvm, nvvm-attach-target, gpu-to-cubin, gpu-lower-to-nvvm-pipeline]
    finishing: *gpu-finishing
  - target: cpu
    passes: [convert-func-to-llvm, convert-std-to-llvm, convert-to-llvm, sparsifier, sparse-compiler, test-lower-to-llvm]
