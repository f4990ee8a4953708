# Errors of the runner, and of the CUDA and HIP runtimes.
version: 1
entries:
  - match: "(?:Symbols not found: \\[ (?:.*, )?|undefined reference to .|undefined symbol: )(?<symbol>_?mgpu\\w+)"
    rule: run-failure
    message: the program calls `{symbol}`, and the GPU runtime is not loaded
    next: add `libmlir_cuda_runtime.so` or `libmlir_rocm_runtime.so` to `--shared-libs`, or link it
  - match: "(?:Symbols not found: \\[ (?:.*, )?|undefined reference to .|undefined symbol: )(?<symbol>mlirAsyncRuntime\\w+)"
    rule: run-failure
    message: the program calls `{symbol}`, and the async runtime is not loaded
    next: add `libmlir_async_runtime.so` to `--shared-libs`, or link it
  - match: "(?:Symbols not found: \\[ (?:.*, )?|undefined reference to .|undefined symbol: )(?<symbol>__kmpc_\\w+)"
    rule: run-failure
    message: the program calls `{symbol}`, and the OpenMP runtime is not loaded
    next: add `libomp.so` to `--shared-libs`, or link it
  - match: "(?:Symbols not found: \\[ (?:.*, )?|undefined reference to .|undefined symbol: )(?<symbol>(?:_mlir_ciface_)?(?:print[A-Z]\\w+|memrefCopy|rtclock|newSparseTensor))"
    rule: run-failure
    message: the program calls `{symbol}`, and the runner's utility libraries are not loaded
    next: add `libmlir_runner_utils.so` and `libmlir_c_runner_utils.so` to `--shared-libs`, or link them
  - match: "(?:Symbols not found: \\[ |undefined reference to .|undefined symbol: )(?<symbol>_mlir_(?:_mlir_)?ciface_\\w+)"
    rule: run-failure
    message: nothing defines `{symbol}`
    causes:
      - the function lacks the attribute `llvm.emit_c_interface`, or the pipeline `llvm-request-c-wrappers`
      - a declaration has that attribute, and the library defines only the plain name
    next: "`passlint verify MODULE -p PIPELINE`"
  - match: "Symbols not found: \\[ (?<symbol>[^\\],\\n]+?)(?:,| \\])"
    rule: run-failure
    message: nothing defines `{symbol}`
    causes: [its library is not in `--shared-libs`, the function is declared and never defined]
    next: "`passlint verify MODULE -p PIPELINE`"
  - match: "Failed to create MemoryBuffer for: (?<path>.*)"
    rule: run-failure
    message: the runner cannot read the library `{path}`
    next: give `--shared-libs` the full path of each library, with commas and no spaces between them
  - match: "Error: entry point not found"
    rule: run-failure
    message: the runner does not find the entry point
    causes:
      - its input is empty, because a tool before it in the pipe failed
      - the function is not called `main`, and `-e` does not name it
      - the function is not an `llvm.func` yet
    next: "`passlint verify MODULE -p PIPELINE`"
    follows: true
  - match: "Error: (?:only single \\w+ function result supported|expected void function|function inputs not supported|JIT can't invoke a main function expecting arguments)"
    rule: run-failure
    message: the entry point does not have the type that the runner expects
    means: it must take no arguments, and the runner expects an `f32` result unless it is told otherwise
    next: pass `--entry-point-result=void`, `i32` or `i64`

  - match: "failed with '(?:CUDA_ERROR_ILLEGAL_ADDRESS|hipErrorIllegalAddress)'|Memory access fault by GPU|an illegal memory access was encountered"
    rule: host-memory-on-device
    message: a kernel touched memory that the device cannot reach
    means: the runtime reports the fault at each later call, so these lines do not say where it happened
    causes:
      - a buffer from `memref.alloc`, `memref.alloca` or a global reaches the kernel without `gpu.host_register` or a copy to a `gpu.alloc` buffer
      - the kernel indexes out of bounds, or uses a buffer after `gpu.dealloc`
      - host and kernel disagree on `index-bitwidth` or on bare pointers
    next: "`passlint check MODULE -p PIPELINE` follows each buffer to its kernels, and `passlint verify` runs them with checks"
  - match: "failed with 'CUDA_ERROR_MISALIGNED_ADDRESS'"
    rule: run-failure
    message: a kernel made a misaligned access
    causes:
      - a vector is loaded from an address that is not a multiple of its size
      - host and kernel disagree on `index-bitwidth` or on bare pointers
    next: &verify "`passlint verify MODULE -p PIPELINE` runs the kernels with checks"
  - match: "failed with '(?:CUDA_ERROR_NO_BINARY_FOR_GPU|hipErrorNoBinaryForGpu|CUDA_ERROR_INVALID_(?:SOURCE|IMAGE)|hipErrorInvalidImage)'"
    rule: bad-pass-option
    message: the kernel was compiled for another GPU than this one
    causes: [the chip is left at its default or names another generation]
    next: set `chip` on the attach-target pass, or `cubin-chip`, to the GPU that you have
  - match: "failed with 'CUDA_ERROR_(?:INVALID_PTX|UNSUPPORTED_PTX_VERSION)'"
    rule: run-failure
    message: the driver cannot compile the kernel's PTX
    causes:
      - the PTX version or the chip is newer than the driver or the GPU
      - the kernel calls a `__nv_` function, and libdevice was not linked since `CUDA_HOME` was not set
    next: serialise with `format=bin`, so that `ptxas` gives its reason
  - match: "failed with '(?:CUDA_ERROR_(?:NO_DEVICE|INSUFFICIENT_DRIVER|STUB_LIBRARY|SYSTEM_DRIVER_MISMATCH)|hipErrorNoDevice)'"
    rule: run-failure
    message: the runtime finds no usable GPU
    next: "`passlint verify MODULE -p PIPELINE` runs NVVM kernels on the CPU"
  - match: "failed with '(?:CUDA_ERROR_OUT_OF_MEMORY|hipErrorOutOfMemory)'"
    rule: run-failure
    message: the device is out of memory
    causes: [a `gpu.alloc` in a loop is never freed, the buffers are too large]
    next: "`passlint check MODULE` finds buffers that are never freed"
  - match: "'(?:cuLaunchKernel|hipModuleLaunchKernel)\\(.*failed with '(?:CUDA_ERROR_(?:INVALID_VALUE|LAUNCH_OUT_OF_RESOURCES)|hipError(?:InvalidValue|InvalidConfiguration|LaunchOutOfResources))'"
    rule: bad-launch-size
    message: the runtime refuses the sizes of a launch
    causes: [a block has more than 1024 threads, a size is 0, the kernel wants more shared memory or registers than a block has]
    next: *verify
  - match: "'(?<call>(?:cu|hip)\\w+)\\(.*failed with '(?<code>CUDA_ERROR_\\w+|hipError\\w+|<unknown>)'"
    rule: run-failure
    message: "`{call}` fails with {code}"
    means: after one call has failed the later ones fail too, so only the first counts
    next: *verify
    follows: true

  - match: "Program arguments: \\S*mlir-(?:cpu-)?runner"
    with: "libmlir_(?:cuda|rocm)_runtime"
    rule: run-failure
    message: the host side of a GPU program crashes
    causes:
      - the host reads or prints a buffer from `gpu.alloc` that is not `host_shared`
      - a buffer is used after it was freed
    next: "`passlint check MODULE -p PIPELINE`"
    follows: true
  - match: "Program arguments: \\S*mlir-(?:cpu-)?runner|(?:Segmentation fault|Bus error).*mlir-(?:cpu-)?runner"
    rule: run-failure
    message: the program crashes in the runner
    means: the runner asks for a bug report on any crash, but the fault is nearly always in the program
    causes:
      - an alloca in a loop overflows the stack (`alloca-in-loop`); lowering adds one for each cast to an unranked memref, and for vector transfers
      - an access is out of bounds, or uses a freed buffer
    next: "`passlint verify MODULE -p PIPELINE`"
    follows: true
  - match: "(?:free\\(\\)|munmap_chunk\\(\\)): (?:invalid pointer|double free)|double free or corruption"
    rule: run-failure
    message: the program frees memory that it may not
    causes:
      - a buffer is freed twice (`use-after-dealloc`)
      - "`memref.dealloc` gets an alloca, a global or device memory (`mismatched-dealloc`)"
      - the caller frees the aligned pointer of a returned memref, and not the allocated one
    next: "`passlint check MODULE -p PIPELINE`"
