version: 1
id: target-too-old
severity: error
summary: The GPU chip or the PTX version lacks an op that a kernel uses, or they do not fit each other.
messages:
  op:
    message: "`{op}` needs {wanted}, but the target is {given}"
  pair:
    message: "{chip} needs {wanted} or later, but the target is {given}"
phrases:
  op-here: the kernel uses it here
  also: "and here write `{step}`"
  write: "write `{step}`"
  in-module: change the target that this `gpu.module` carries
  inline: LLVM passes the instruction on as inline PTX, and NVIDIA's assembler will reject it
  unnoticed: LLVM may not object, as when the op is optimised away or is compiled for another target
doc: |
  The defaults are old: `nvvm-attach-target` compiles for sm_50 with PTX 4.0, which has no
  `shfl.sync`, and `gpu-lower-to-nvvm-pipeline` asks for PTX 6.0, which has no sm_80. LLVM then
  aborts with "Cannot select", and names an intrinsic that the user never wrote.

  This rule names the op, and the lowest chip and PTX version that have everything the kernels use.
  For AMD it checks both the `chip` that is attached and the `chipset` that `convert-gpu-to-rocdl`
  lowers for. Check that your GPU is at least the chip that it proposes.
examples:
  fires:
    - pipeline: builtin.module(gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80})
    - pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm),nvvm-attach-target,gpu-module-to-binary{format=isa})
      says: "`gpu.shuffle` needs PTX 6.0"
      module: &shuffle |
        gpu.module @kernels {
          gpu.func @swap(%value: f32, %lane: i32, %width: i32, %out: memref<f32>) kernel {
            %other, %valid = gpu.shuffle xor %value, %lane, %width : f32
            memref.store %other, %out[] : memref<f32>
            gpu.return
          }
        }
  quiet:
    - pipeline: builtin.module(gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80 cubin-features=+ptx70})
    - pipeline: builtin.module(nvvm-attach-target{chip=sm_80},gpu-module-to-binary)
    - pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm),nvvm-attach-target{chip=sm_70},gpu-module-to-binary{format=isa})
      module: *shuffle
    - pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm),nvvm-attach-target)
      module: *shuffle
