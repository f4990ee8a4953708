# What the readers know of the programs in a command line. `*` stands for any text.

# Programs that run passes, by the end of their name; a release may follow, as in `mlir-opt-19`.
optimizers: ["*-opt", "*_opt"]
# These count only where they are given a `.mlir` file and a pass of MLIR or of the project.
possible-optimizers: ["*opt", "opt-*", "*-opt-*"]
other-optimizers: [wasm-opt, spirv-opt, sil-opt, hlo-opt, llvm-opt, clang-opt]

# Programs whose input must be in the LLVM dialect, and the flag that makes a translator one.
runners: ["*-runner", "mcr-*-cmd"]
translators: ["*-translate"]
translations: ["*-to-llvmir"]

# The runners whose flags and defaults are known, and the libraries that they are given, without `lib`.
stock-runners: [mlir-runner, mlir-cpu-runner]
runner-libraries: [mlir_runner_utils, mlir_c_runner_utils, mlir_float16_utils, mlir_arm_runner_utils,
                   mlir_apfloat_wrappers, mlir_async_runtime, mlir_cuda_runtime, mlir_rocm_runtime, omp]

# Programs that run the rest of their command line, and ones that copy their input.
wrappers: [env, time, timeout, exec, command, nice, sudo, xargs, "env-*"]
copiers: [cat, tee]

# Programs that run one of their later words, perhaps in another folder or on another machine.
launchers: [bazel, bazelisk, docker, podman, singularity, apptainer, srun, uv, pixi, poetry, conda, gdb, lldb, valgrind, perf]

# Programs that print nothing and are expected to work, so what follows their `&&` runs.
preparers: [mkdir, rm, rmdir, touch, chmod, cp, mv, ln, sleep]

# Programs that change no file which they name; that write the last one; and that change all with `-i`.
readers: [FileCheck, filecheck, cat, diff, cmp, "*grep", head, tail, less, more, wc, ls, echo, printf, sed, awk, "*sum"]
file-copiers: [cp, mv, ln, install, rsync]
editors: [sed, perl]

# Flags of other releases of mlir-opt, and of tools built like it. registry-flags.yaml has those of the linked one.
flags:
  - mlir-*
  - debug*
  - emit-bytecode*
  - help*
  - print-ir-after*
  - print-ir-before*
  - print-ir-module-scope
  - remark-*
  - remarks-*
  - threads
  - verify-*

# Flags that only a build with assertions has.
debug-flags: [debug, debug-only, debug-buffer-size]

# Flags after which the tool has passes or dialects of its own, or takes another kind of module.
extending-flags: [load-pass-plugin, load-dialect-plugin, irdl-file, no-implicit-module]

# Flags of other releases and builds whose value may be the next word.
flags-with-value: [debug-only, debug-buffer-size]

# A command in a script has set out to finish a lowering only if it has one of these passes.
finishers:
  [reconcile-unrealized-casts, spirv-update-vce, gpu-module-to-binary, gpu-to-cubin, gpu-to-hsaco, "gpu-lower-to-*-pipeline",
   sparsifier, sparse-compiler, "test-lower-to-*"]

# The features that hold for lit's REQUIRES, UNSUPPORTED, XFAIL and %if. All others do not.
lit-features:
  - "true"
  - shell
  - native
  - linux
  - system-linux
  - x86_64-linux
  - host-supports-jit
  - host-supports-nvptx
  - host-supports-amdgpu
  - "*-registered-target"
  - target=x86_64-unknown-linux-gnu

# A walk does not enter a folder that holds one of these: a submodule, a build tree or an environment.
foreign-folders: [.git, CMakeCache.txt, meson-private, pyvenv.cfg, conda-meta]

# The files that say what a project declares, and those that mark its top and name its programs.
source-files: ["*.td", "*.cpp", "*.cc", "*.cxx", "*.h", "*.hpp", "*.inc"]
project-files:
  [CMakeLists.txt, BUILD, BUILD.bazel, MODULE.bazel, WORKSPACE, meson.build, pyproject.toml, setup.py, setup.cfg]

# What else marks the top of a project that is no git repository, such as an unpacked release.
top-files: [.github, .gitmodules, passlint.yaml]

# A folder that holds one of these is a copy of LLVM, whose passes are not the project's.
llvm-files: [mlir/include/mlir/IR/OpBase.td, include/mlir/IR/OpBase.td]

# A project has an LLVM of its own if one of these files matches its pattern.
llvm-pins:
  .gitmodules: 'llvm-project|path = (\S*/)?llvm$'
  MODULE.bazel: &bazel-pin 'llvm[-_](project|raw)'
  WORKSPACE: *bazel-pin
  WORKSPACE.bazel: *bazel-pin
  CMakeLists.txt: '(?i)^\s*find_package\(\s*MLIR\b'
  pyproject.toml: &wheel-pin '(?i)(^|["''])mlir[\w-]*\s*([=~]=|@)'
  requirements.txt: *wheel-pin
  .dep-versions: '(?i)^llvm='
  build_tools/llvm_version.txt: .
  cmake/llvm-hash.txt: .
  cmake/llvm-version.txt: .
  utils/clone-llvm.sh: .
  utils/clone-mlir.sh: .

# The C++ types of options whose values LLVM's own parsers read.
option-types:
  bool: [bool]
  int: [int, long, int32_t, int64_t]
  uint: [unsigned, unsigned int, size_t, uint32_t, uint64_t]
  number: [float, double]

# Ops, types and attributes that only MLIR's own mlir-opt has.
test-names: ["test.*", "test_*", "transform.test*"]

# The C++ classes of the ops that passes are nested under, below `mlir::`. The first one is printed.
op-classes:
  builtin.module: [ModuleOp]
  func.func: ["func::FuncOp", FuncOp]
  gpu.module: ["gpu::GPUModuleOp", GPUModuleOp]
  gpu.func: ["gpu::GPUFuncOp", GPUFuncOp]
  llvm.func: ["LLVM::LLVMFuncOp", LLVMFuncOp]
  spirv.module: ["spirv::ModuleOp"]
  spirv.func: ["spirv::FuncOp"]
  async.func: ["async::FuncOp"]
  emitc.func: ["emitc::FuncOp"]

# Python's functions and keywords that may stand before a pipeline's text without running it.
text-functions:
  [return, if, in, print, "assert*", "*Error", Exception, debug, info, warning, error, write, add, append,
   join, len, str, startswith, replace, removeprefix, split, find, match, search, sub, escape]

# Those of `subprocess` and `os` that hand a text to a shell.
command-functions: [run, call, check_call, check_output, getoutput, Popen, system, popen]

# The options that a C++ factory's plain arguments set.
factory-arguments:
  createGpuSerializeToCubinPass: [triple, chip, features, opt-level]
  createGpuSerializeToHsacoPass: [triple, chip, features, opt-level]
