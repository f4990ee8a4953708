# Errors of LLVM's back ends and of the vendors' tools.
version: 1
entries:
  - match:
      - "Cannot select: .*= dynamic_stackalloc"
      - "Support for (?:dynamic alloca|stacksave|stackrestore) (?:introduced in|requires) PTX"
      - unsupported dynamic alloca
    with: "(?:[Ii]n function:? (?<kernel>[\\w$.]+)|\\z)"
    rule: kernel-dynamic-alloca
    message: a kernel allocates a stack buffer of dynamic size, which its target cannot do
    means: PTX has dynamic stack allocation only from version 7.3 and sm_52, and LLVM emits it only from release 19
    causes:
      - "`{kernel}` has a `memref.alloca` with a `?` size; a constant counts too, since outlining makes it an argument"
    next: give the buffer a static type or raise the target, as `passlint fix MODULE -p PIPELINE` does
  - match: "Cannot select: .*= FrameIndex<"
    rule: kernel-alloca-space
    message: a kernel has an alloca in an address space with no stack
    means: on AMD GPUs the stack is in address space 5
    causes: [a `memref.alloca` in a kernel lacks `#gpu.address_space<private>`]
    next: "`passlint fix MODULE -p PIPELINE`"
  - match: "Cannot select: intrinsic %(?<intrinsic>llvm\\.(?:nvvm|amdgcn)\\.[\\w.]+)"
    rule: target-too-old
    message: the target does not have `{intrinsic}`
    causes:
      - the chip or the PTX version is too old for it; `nvvm-attach-target` defaults to sm_50
    next: "`passlint check MODULE -p PIPELINE` names the least target that has it"
  - match:
      - "PTX version [\\d.]+ does not support target '(?<chip>\\w+)'"
      - "PTX \\.version [\\d.]+ does not support \\.target (?<chip>\\w+)"
    rule: target-too-old
    message: the PTX version is too old for {chip}
    causes: [the chip is set and the features are left at their default]
    next: "`passlint fix -p PIPELINE` sets the features to match"
  - match:
      - "(?<feature>(?:Feature|Instruction|Modifier) '[^'\\n]+'.*) requires (?<need>\\.target sm_\\w+|PTX ISA \\.version [\\d.]+)"
      - "(?<feature>'[\\w.]+' op) is not supported on (?:sm_\\w+|#nvvm)"
    rule: target-too-old
    message: the target is too old for the kernel
    means: "{feature} needs {need}"
    next: "`passlint check MODULE -p PIPELINE` names the least target that has it"
  - match: "Value '(?<chip>\\w+)' is not defined for option 'gpu-name'"
    rule: target-too-old
    message: this CUDA toolkit does not compile for {chip}
    causes:
      - the chip is left at its default, sm_50, which CUDA 13 has dropped
      - the chip is newer than the toolkit
    next: set `chip` on `nvvm-attach-target`, or `cubin-chip`, to the GPU that you have
  - match:
      - "'(?<chip>[^'\\n]+)' is not a recognized (?:processor|feature) for this target"
      - Minimum NVVM target SM version is
      - Invalid chipset name
    rule: bad-pass-option
    message: the back end does not know the chip or a feature
    causes: ["`{chip}` is misspelt, or newer than this LLVM"]
    next: "`passlint check -p PIPELINE`"
  - match:
      - "Entry function '(?<kernel>[^'\\n]+)' uses too much shared data"
      - "local memory \\(\\d+\\) exceeds limit \\(\\d+\\) in (?:function )?'(?<kernel>[^'\\n]+)'"
    rule: bad-launch-size
    message: "`{kernel}` has more workgroup memory than a block may"
    means: the limit is 48 KiB of static shared memory on NVIDIA GPUs, and 64 KiB on most of AMD's
    next: use smaller tiles, or `gpu.dynamic_shared_memory`
  - match: "Unresolved extern function '(?<symbol>__nv_\\w+)'"
    rule: pass-failure
    message: the kernel calls `{symbol}`, and libdevice was not linked
    next: set `CUDA_HOME`, or `toolkit` on `gpu-module-to-binary`
  - match: "LibDevice path: .* does not exist|CUDA path: .* does not exist|Couldn't find the `(?:ptxas|fatbinary)` binary"
    rule: pass-failure
    message: MLIR does not find the CUDA toolkit
    next: set `CUDA_HOME`; `format=isa` needs no toolkit unless the kernel calls maths functions
  - match: "ROCm amdgcn bitcode path: .* does not exist|invalid ROCm path|lld invocation failed"
    rule: pass-failure
    message: MLIR does not find ROCm's device libraries or its linker
    next: set `ROCM_PATH`, or `toolkit` on `gpu-module-to-binary`
  - match: "Failed to lookup target for triple|No available targets are compatible with triple"
    rule: pass-failure
    message: this LLVM was built without the back end
    next: add `NVPTX` or `AMDGPU` to `LLVM_TARGETS_TO_BUILD`
  - match: "Do not know how to promote this operator|Cannot select: intrinsic %llvm\\.coro\\."
    with: "runner|llvm\\.coro\\."
    rule: pass-failure
    message: the back end meets an op that LLVM's passes should have removed
    causes: [the runner has no `-O` flag and so does not split the coroutines of `async`]
    next: give the runner `-O0`
  - match: "^\\s*#?\\d+ .*ConvertOpToLLVMPattern<mlir::amdgpu::(?<class>\\w*(?:Fp8|Packed)\\w*)"
    rule: target-too-old
    message: the lowering of `amdgpu::{class}` crashes
    causes: ["the chipset lacks this 8-bit float type: gfx942 has the FNUZ types, and gfx950 the others"]
    next: "`passlint check MODULE -p PIPELINE`"
  - match: "LLVM ERROR: Cannot select: (?<node>.*)"
    rule: pass-failure
    message: the back end has no instruction for an op
    causes: [the chip or its features are too old for it, the type is one that the target lacks]
    next: "`passlint verify --no-run MODULE -p PIPELINE`"
