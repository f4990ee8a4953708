# What no listing tells about today's passes: what an option means to other passes and to the
# machine, and the C++ names of pipelines. docs/catalog.md describes the fields.
version: 1

# Keyed by `PASS.OPTION`, or by `OPTION` for every pass that has it. A pipeline's option
# inherits from the options that it sets.
options:
  index-bitwidth: {role: index-width}
  convert-func-to-llvm.use-bare-ptr-memref-call-conv: {role: host-bare-pointers}
  gpu-to-llvm.use-bare-pointers-for-host: {role: host-bare-pointers}
  gpu-to-llvm.use-bare-pointers-for-kernels: {role: launch-bare-pointers}
  convert-gpu-to-nvvm.use-bare-ptr-memref-call-conv: {role: kernel-bare-pointers}
  convert-gpu-to-rocdl.use-bare-ptr-memref-call-conv: {role: kernel-bare-pointers}

  nvvm-attach-target.chip: {role: nvvm-chip}
  nvvm-attach-target.features: {role: nvvm-features}
  rocdl-attach-target.chip: {role: rocdl-chip}
  chipset: {role: rocdl-chipset}
  O: {accepts: ["0", "1", "2", "3"], suggest: "2"}
  rocdl-attach-target.abi: {accepts: ["400", "500", "600"], suggest: "600"}

  gpu-module-to-binary.format: &format
    role: binary-format
    accepts: [offloading, llvm, assembly, isa, binary, bin, fatbinary, fatbin]
    aliases: {ptx: isa, asm: isa, cubin: bin, hsaco: bin}
    suggest: isa
  sparsifier.gpu-format: *format
  one-shot-bufferize.analysis-heuristic: {accepts: [bottom-up, top-down, bottom-up-from-terminators, fuzzer]}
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

# C++ names that no TableGen file gives, or that only releases before 14 had.
factories:
  buffer-deallocation-pipeline: [buildBufferDeallocationPipeline]
  gpu-lower-to-nvvm-pipeline: [buildLowerToNVVMPassPipeline]
  gpu-lower-to-xevm-pipeline: [buildLowerToXeVMPassPipeline]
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
