# What no listing tells about today's passes: what an option means to other passes and to the
# machine, and the C++ names of pipelines.
version: 1

# Keyed by `PASS.OPTION`, or by `OPTION` for every pass that has it. A pipeline's option
# inherits from the options that it sets. With `lost`, dropping it is a workaround with that cost. With
# `overridden`, so is an edit that leaves its pass nothing to convert.
options:
  index-bitwidth: {role: index-width, overridden: "`index` has another width"}
  convert-func-to-llvm.use-bare-ptr-memref-call-conv:
    {role: host-bare-pointers, overridden: functions take descriptors and not bare pointers}
  gpu-to-llvm.use-bare-pointers-for-host: {role: host-bare-pointers}
  gpu-to-llvm.use-bare-pointers-for-kernels: {role: launch-bare-pointers}
  convert-gpu-to-nvvm.use-bare-ptr-memref-call-conv: {role: kernel-bare-pointers}
  convert-gpu-to-rocdl.use-bare-ptr-memref-call-conv: {role: kernel-bare-pointers}

  finalize-memref-to-llvm.use-generic-functions: &allocator {overridden: buffers come from `malloc`}
  finalize-memref-to-llvm.use-aligned-alloc: *allocator
  one-shot-bufferize.bufferize-function-boundaries: {lost: functions keep the tensors in their signatures}
  parallelization-strategy: {lost: the loops are not parallel}
  affine-super-vectorize.virtual-vector-size: {lost: the loops are not vectorised}
  affine-loop-tile.tile-size: &tiles {lost: the tiles are not of the size that you chose}
  affine-loop-tile.tile-sizes: *tiles
  scf-parallel-loop-tiling.parallel-loop-tile-sizes: *tiles

  nvvm-attach-target.chip: {role: nvvm-chip}
  nvvm-attach-target.features: {role: nvvm-features}
  rocdl-attach-target.chip: {role: rocdl-chip}
  convert-gpu-to-rocdl.chipset: {role: rocdl-chipset}
  convert-amdgpu-to-rocdl.chipset: {role: rocdl-chipset}
  O: {accepts: ["0", "1", "2", "3"], suggest: "2"}
  rocdl-attach-target.abi: {accepts: ["400", "500", "600"], suggest: "600"}

  gpu-module-to-binary.format: &format
    role: binary-format
    accepts: [offloading, llvm, assembly, isa, binary, bin, fatbinary, fatbin]
    aliases: {ptx: isa, asm: isa, cubin: bin, hsaco: bin}
    suggest: isa
  sparsifier.gpu-format: *format
  one-shot-bufferize.analysis-heuristic: {accepts: [bottom-up, top-down, bottom-up-from-terminators, fuzzer]}
  one-shot-bufferize.unknown-type-conversion:
    {accepts: [identity-layout-map, fully-dynamic-layout-map], suggest: identity-layout-map}
  map-memref-spirv-storage-class.client-api: {accepts: [vulkan, opencl]}

  snapshot-op-locations.filename: {role: writes-file}
  l: {role: reads-file}
  transform-preload-library.transform-library-paths: {role: reads-file}
  gpu-module-to-binary.toolkit: {role: toolkit}
  gpu-module-to-binary.opts: {role: tool-flags}
  nvvm-attach-target.ptxas-cmd-options: {role: tool-flags}
  xevm-attach-target.cmd-options: {role: tool-flags}
  composite-fixed-point-pass.pipeline: {role: pipeline}
  inline.default-pipeline: {role: pipeline}
  inline.op-pipelines: {role: pipeline}

# A pass fails on any module if an option is set without the one that it `needs`, or with one that it
# `excludes`. With `matching`, only such a value of that other option counts.
conflicts:
  affine-super-vectorize:
    vectorize-reductions: {excludes: virtual-vector-size, matching: "*,*"}
  enable-arm-streaming:
    if-scalable-and-supported: {excludes: if-required-by-ops}
  one-shot-bufferize:
    dump-alias-sets: {needs: test-analysis-only}
    must-infer-memory-space: {excludes: use-encoding-for-memory-space}
    print-conflicts: {needs: test-analysis-only}
    test-analysis-only: {excludes: copy-before-write}

# C++ names that no TableGen file gives, or that only releases before 14 had.
factories:
  buffer-deallocation-pipeline: [buildBufferDeallocationPipeline]
  gpu-lower-to-nvvm-pipeline: [buildLowerToNVVMPassPipeline]
  gpu-lower-to-xevm-pipeline: [buildLowerToXeVMPassPipeline]
  int-range-optimizations: [createIntRangeOptimizationsPass]
  sparsifier: [buildSparsifier]
  sparse-compiler: [buildSparseCompiler]
  tosa-to-linalg-pipeline: [addTosaToLinalgPasses]
  gpu-to-cubin: [createGpuSerializeToCubinPass, createConvertGPUKernelToBlobPass]
  gpu-to-hsaco: [createGpuSerializeToHsacoPass]
  tensor-constant-bufferize: [createTensorConstantBufferizePass]
  std-expand: [createStdExpandOpsPass]
  memref-dataflow-opt: [createMemRefDataFlowOptPass]
  tosa-to-linalg-on-tensors: [createTosaToLinalgOnTensors]
  linalg-fusion-for-tensor-ops: [createLinalgFusionOfTensorOpsPass]

# Passes that MLIR lets run on any op, but that fail or find nothing to do except on these.
works-on:
  gpu-module-to-binary: [builtin.module]
  nvvm-attach-target: [builtin.module]
  rocdl-attach-target: [builtin.module]
  spirv-attach-target: [builtin.module]
  xevm-attach-target: [builtin.module]
  inline: &symbol-tables [builtin.module, gpu.module, spirv.module, emitc.*, shape.function_library]
  symbol-dce: *symbol-tables

# Names that never were passes, with the pass that is meant. Spelling would give another or none.
misnomers:
  canonicalizer: canonicalize
  canonicalization: canonicalize
  bufferize: one-shot-bufferize
  inliner: inline
  licm: loop-invariant-code-motion
  dce: canonicalize
  convert-affine-to-llvm: lower-affine
  convert-affine-to-loops: lower-affine
  convert-affine-to-scf: lower-affine
  convert-affine-to-standard: lower-affine
  convert-affine-to-std: lower-affine
  convert-arithmetic-to-llvm: convert-arith-to-llvm
  convert-bufferization-to-llvm: convert-bufferization-to-memref
  convert-control-flow-to-llvm: convert-cf-to-llvm
  convert-linalg-to-scf: convert-linalg-to-loops
  convert-scf-to-control-flow: convert-scf-to-cf
  convert-scf-to-gpu: convert-parallel-loops-to-gpu
  convert-scf-to-llvm: convert-scf-to-cf
  convert-tensor-to-memref: one-shot-bufferize
  convert-tensor-to-llvm: one-shot-bufferize
  one-shot-bufferization: one-shot-bufferize
  convert-omp-to-llvm: convert-openmp-to-llvm
  convert-async-to-runtime: async-to-async-runtime
  convert-nvgpu-to-llvm: convert-nvgpu-to-nvvm
  gpu-to-binary: gpu-module-to-binary

# Anchors of other releases, and the short names that the assembly format allows.
anchor-names:
  builtin.func: func.func
  std.func: func.func
  func: func.func
  module: builtin.module
  spv.module: spirv.module
  spv.func: spirv.func

# Passes whose index width matters only if the input has ops of this dialect, which few passes create.
index-users:
  convert-index-to-llvm: index.
  convert-ub-to-llvm: ub.

# Conversions that have no option for the width of `index`.
machine-width: [convert-to-llvm, convert-vector-to-llvm, convert-openmp-to-llvm, gpu-to-llvm]

# The passes after which a module has no op of this name left.
anchor-removers:
  func.func: [convert-func-to-llvm, convert-to-llvm, gpu-to-llvm]
  gpu.module: [gpu-module-to-binary]
